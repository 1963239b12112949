#pragma once

#include <functional>

#include "parproof/position.hpp"

namespace parproof::workflow {

/// Whether a position can be solved in so many moves, given that it cannot be in fewer.
using Oracle = std::function<bool(const Position& position, int moves)>;

/// Whether all optimal solutions are one, but for the order of moves that commute. That is so when,
/// wherever two moves are both best, each followed by the other is best too and ends in one place.
bool has_one_optimal_solution(const Position& start, int optimum, const Oracle& is_solved_in);

}  // namespace parproof::workflow
