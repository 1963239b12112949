#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/options.hpp"

namespace parproof {

/// What "best" means for a level.
enum class Objective : std::uint8_t {
  fewest_moves,
  highest_score,   ///< Within a number of moves. `bounded` then means the best that was found.
  expected_score,  ///< The same where chance takes part, so only a first move can be advised.
  least_cost,
};

/// Whether the aim is to reach a solved state, and not to score.
constexpr bool aims_at_goal(Objective objective) {
  return objective == Objective::fewest_moves || objective == Objective::least_cost;
}

enum class Status : std::uint8_t {
  optimal,     ///< The moves solve the level, and nothing cheaper does.
  bounded,     ///< The moves solve it; the optimum is between `lower_bound` and their cost.
  unsolvable,  ///< Proved; `reason` says how.
  unknown,     ///< No solution was found; `lower_bound` holds.
  estimate,    ///< Sampled; the first of `top` has the figures.
};

std::string_view name_of(Objective objective);
std::string_view name_of(Status status);
std::string_view name_of(Limit limit);

/// A sampled figure and its 95% interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// A first move, and the best that follows from it.
template <class Move>
struct Candidate {
  std::vector<Move> moves{};
  Status status = Status::unknown;
  std::optional<std::int64_t> score{};
  std::optional<Estimate> expected_score{};
  /// Of reaching the level's target.
  std::optional<Estimate> chance{};
  /// Of all the moves, where the aim is a goal.
  std::optional<int> cost{};
  std::optional<int> second_cost{};

  /// The same figures, for the moves in another form.
  template <class Other>
  [[nodiscard]] Candidate<Other> with(std::vector<Other> line) const {
    return {std::move(line), status, score, expected_score, chance, cost, second_cost};
  }
};

/// The part of a result that does not depend on the puzzle's type of move.
struct Verdict {
  Objective objective = Objective::fewest_moves;
  Status status = Status::unknown;
  /// On `cost`, where the aim is a goal.
  int lower_bound = 0;
  /// The points of the moves, in a puzzle that keeps a score.
  std::optional<std::int64_t> score;
  /// The games behind each figure of an estimate.
  std::uint64_t samples = 0;
  std::string reason;
  /// The algorithm that settled the question, or that got furthest with it.
  std::string algorithm;
  Limit stopped_by = Limit::none;
  Statistics statistics;
  /// The abilities and techniques on which the lower bound or the refutation rests. Empty for plain
  /// forward search.
  std::vector<std::string> relies_on{};
  /// With `Options::cross_check`: whether plain search has confirmed the verdict.
  std::optional<bool> cross_checked{};
  /// What was minimised, for a solution where the aim is a goal. Without costs it is the length.
  std::optional<int> cost{};
  /// What broke ties, where two things are counted.
  std::optional<int> second_cost{};

  [[nodiscard]] bool has_solution() const {
    return status == Status::optimal || status == Status::bounded;
  }
};

template <class Move>
struct Result : Verdict {
  std::vector<Move> moves;
  /// The best first moves, best first; see `Options::top`.
  std::vector<Candidate<Move>> top{};

  [[nodiscard]] int length() const { return static_cast<int>(moves.size()); }
};

}  // namespace parproof
