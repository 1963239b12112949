#pragma once

#include "core/search_bounds.hpp"

// Cheap checks of what a puzzle claims, on the level at hand. They catch slips and prove nothing.
// Each throws `ContractError`. A technique checks its own ability, when it is used.

namespace parproof::detail {

/// Before a search: packing, moves in place, moves that can be undone, goals and predecessors.
void check_moves(const Space& space, const LevelSample& sample);

/// Before a search and after it: neither the heuristic nor what has been proved may rule out a way
/// to the goal that is known, from the sample or from the solution.
void check_against_known_ways(const SearchBounds& bounds);

}  // namespace parproof::detail
