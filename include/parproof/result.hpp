#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/options.hpp"

namespace parproof {

/// What "best" means for a level.
enum class Objective : std::uint8_t { fewest_moves };

enum class Status : std::uint8_t {
  optimal,     ///< The moves solve the level, and nothing shorter does.
  bounded,     ///< The moves solve it; the optimum is between `lower_bound` and their number.
  unsolvable,  ///< Proved; `reason` says how.
  unknown,     ///< No solution was found; `lower_bound` holds.
};

std::string_view name_of(Objective objective);
std::string_view name_of(Status status);
std::string_view name_of(Limit limit);

/// The part of a result that does not depend on the puzzle's type of move.
struct Verdict {
  Objective objective = Objective::fewest_moves;
  Status status = Status::unknown;
  int lower_bound = 0;
  std::string reason;
  /// The algorithm that settled the question, or that got furthest with it.
  std::string algorithm;
  Limit stopped_by = Limit::none;
  Statistics statistics;

  [[nodiscard]] bool has_solution() const {
    return status == Status::optimal || status == Status::bounded;
  }
};

template <class Move>
struct Result : Verdict {
  std::vector<Move> moves;

  [[nodiscard]] int length() const { return static_cast<int>(moves.size()); }
};

}  // namespace parproof
