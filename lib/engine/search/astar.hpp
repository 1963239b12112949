#pragma once

#include "search/proof.hpp"

namespace parproof::detail {

/// A* on one thread. It reopens states, so the bound need not be consistent.
void search_astar(Proof& proof);

/// Reaches the puzzle once for each expansion, as an outside algorithm does.
void search_astar_singly(Proof& proof);

}  // namespace parproof::detail
