#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/graph/analysis.hpp"

namespace parproof::detail {

/// For each edge from a state, the moves that make it, as sorted numbers. Equal numbers stand for
/// one move in any state.
using EdgeMoves = std::function<std::vector<std::vector<std::uint32_t>>(StateMap::Number)>;

/// How many optimal solutions remain when those are one that differ by swaps of two moves in a row
/// which lead to the same state in either order. In decimal digits. Throws `Stopped`.
std::string count_solution_classes(const Analysis& analysis, Context& context,
                                   const EdgeMoves& moves_from);

}  // namespace parproof::detail
