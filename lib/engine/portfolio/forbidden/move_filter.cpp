#include "portfolio/forbidden/move_filter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::detail {

/// Unlike `fnmatch`, it leaves `?`, `[` and `\` to the notations that have them.
bool matches_pattern(std::string_view pattern, std::string_view text) {
  const std::size_t last = pattern.rfind('*');
  if (last == std::string_view::npos) return pattern == text;
  const std::size_t first = pattern.find('*');
  if (!text.starts_with(pattern.substr(0, first))) return false;
  text.remove_prefix(first);
  for (std::size_t star = first; star != last;) {
    const std::size_t next = pattern.find('*', star + 1);
    const std::size_t found = text.find(pattern.substr(star + 1, next - star - 1));
    if (found == std::string_view::npos) return false;
    text.remove_prefix(found + next - star - 1);
    star = next;
  }
  return text.ends_with(pattern.substr(last + 1));
}

bool MoveFilter::forbids(std::string_view move) const {
  return std::ranges::any_of(
      patterns_, [&](const std::string& pattern) { return matches_pattern(pattern, move); });
}

std::optional<std::string> MoveFilter::allowed_form(const Position& position,
                                                    std::string move) const {
  if (!forbids(move)) return move;
  for (std::string& twin : position.twins_of(move)) {
    // A `*` in a twin is matched only by a `*`, so then all that it stands for is forbidden.
    if (forbids(twin)) continue;
    if (twin.find('*') == std::string::npos) return std::move(twin);
    throw UsageError(
        fmt::format("--forbid: {} can be made in too many other ways to try them; forbid them all "
                    "with {}",
                    in_quotes(move), in_quotes(twin)));
  }
  return std::nullopt;
}

std::vector<std::string> MoveFilter::allowed_moves(const Position& position) const {
  std::vector<std::string> moves;
  for (std::string& move : position.moves()) {
    if (auto allowed = allowed_form(position, std::move(move)))
      moves.push_back(std::move(*allowed));
  }
  return moves;
}

}  // namespace parproof::detail
