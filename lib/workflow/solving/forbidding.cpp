#include "solving/forbidding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "parproof/detail/context.hpp"
#include "parproof/detail/space.hpp"
#include "parproof/solve.hpp"
#include "portfolio/forbidden/move_filter.hpp"

namespace parproof::workflow {
namespace {

/// Positions along a seeded random game, with their moves.
class MoveSample {
 public:
  explicit MoveSample(const Position& start) : start_(start) {
    positions_.push_back(start.clone());
  }

  /// Plays on only for as long as it has seen no such move.
  bool has_move(const std::string& pattern) {
    const auto fits = [&](const std::string& move) {
      return detail::matches_pattern(pattern, move);
    };
    while (std::ranges::none_of(moves_, fits)) {
      if (!play_on()) return false;
    }
    return true;
  }

  /// As the puzzle would print it, if it can be played somewhere.
  [[nodiscard]] std::optional<std::string> usual_spelling(const std::string& move) const {
    for (const auto& position : positions_) {
      try {
        return position->clone()->play(move).move;
      } catch (const UnreadableMove& fault) {
        throw UsageError(fmt::format("--forbid: {} is no move: {}", in_quotes(move), fault.what()));
      } catch (const IllegalMove&) {
        continue;
      }
    }
    return std::nullopt;
  }

 private:
  bool play_on() {
    constexpr std::size_t most_positions = 400;
    constexpr std::size_t most_moves = 4000;
    if (positions_.size() > most_positions || seen_ > most_moves) return false;
    std::unique_ptr<Position> next = positions_.back()->clone();
    const std::vector<std::string> moves = next->moves();
    seen_ += moves.size();
    moves_.insert(moves.begin(), moves.end());
    if (!moves.empty()) next->play(random_.pick(moves));
    positions_.push_back(moves.empty() || next->solved() || next->lost() ? start_.clone()
                                                                         : std::move(next));
    return true;
  }

  const Position& start_;
  Random random_{0};
  std::vector<std::unique_ptr<Position>> positions_;
  std::set<std::string> moves_;
  std::size_t seen_ = 0;
};

}  // namespace

std::unique_ptr<Position> forbid_moves(LoadedLevel& loaded, const Position& start,
                                       std::span<const std::string> typed) {
  detail::Context context({.threads = 1, .memory_limit = SIZE_MAX});
  // In such a notation, as in Sokoban's, one spelling may be read as another that means more.
  const bool is_compound = detail::Space(start, context).abilities().has(Ability::compound);
  MoveSample sample(start);
  loaded.forbidden.clear();
  for (const std::string& text : typed) {
    std::string& pattern = loaded.forbidden.emplace_back(trim(text));
    if (sample.has_move(pattern)) continue;
    if (const std::string plain = plain_punctuation(pattern); sample.has_move(plain)) {
      pattern = plain;
      continue;
    }
    const bool is_literal = pattern.find('*') == std::string::npos;
    if (const auto usual = is_literal ? sample.usual_spelling(pattern) : std::nullopt) {
      if (!is_compound) pattern = *usual;
      if (!is_compound && sample.has_move(pattern)) continue;
    }
    loaded.level.remarks.push_back(
        {"idle-pattern", 0,
         fmt::format("--forbid {} matches no move that was met in a trial game; moves are matched "
                     "one at a time, as a solution prints them",
                     in_quotes(text))});
  }
  return without_moves(start, loaded.forbidden);
}

}  // namespace parproof::workflow
