#include "solving/forbidding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/search_bounds.hpp"
#include "parproof/detail/context.hpp"
#include "parproof/detail/space.hpp"
#include "parproof/solve.hpp"
#include "portfolio/forbidden/move_filter.hpp"

namespace parproof::workflow {
namespace {

/// Positions along a seeded random game, with their moves.
class MoveSample {
 public:
  MoveSample(const Position& start, const Options& limits)
      : context_(limits), space_(start, context_), next_(start.clone()) {}

  /// In such a notation, as in Sokoban's, one spelling may be read as another that means more.
  [[nodiscard]] bool is_compound() const { return space_.abilities().has(Ability::compound); }
  [[nodiscard]] bool was_cut_short() const { return limit_ != Limit::none; }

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
    if (positions_.size() > most_positions || seen_ > most_moves || was_cut_short()) return false;
    // Only a search's own expansion obeys the limits, so it shows first that the moves end in time.
    limit_ = detail::limit_met_by([&] {
      EdgeBatch edges;
      space_.expand(detail::Direction::forward, space_.key_at(*next_), edges);
      context_.check();
    });
    if (was_cut_short()) return false;
    positions_.push_back(next_->clone());
    const std::vector<std::string> moves = next_->moves();
    seen_ += moves.size();
    moves_.insert(moves.begin(), moves.end());
    if (!moves.empty()) next_->play(random_.pick(moves));
    if (moves.empty() || next_->solved() || next_->lost()) next_ = positions_[0]->clone();
    return true;
  }

  detail::Context context_;
  detail::Space space_;
  std::unique_ptr<Position> next_;
  Limit limit_ = Limit::none;
  Random random_{0};
  std::vector<std::unique_ptr<Position>> positions_;
  std::set<std::string> moves_;
  std::size_t seen_ = 0;
};

}  // namespace

std::unique_ptr<Position> forbid_moves(LoadedLevel& loaded, const Position& start,
                                       std::span<const std::string> typed, const Options& limits) {
  constexpr double share_of_time = 0.25;
  Options own{.threads = 1, .memory_limit = SIZE_MAX};
  own.interrupt = limits.interrupt;
  if (limits.time_limit) own.time_limit = *limits.time_limit * share_of_time;
  MoveSample sample(start, own);
  const bool is_compound = sample.is_compound();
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
         fmt::format("--forbid {} matches no move that was met in a trial game{}; moves are "
                     "matched one at a time, as a solution prints them",
                     in_quotes(text), sample.was_cut_short() ? ", which a limit cut short" : "")});
  }
  return without_moves(start, loaded.forbidden);
}

}  // namespace parproof::workflow
