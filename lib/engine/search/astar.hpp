#pragma once

#include "search/proof.hpp"

namespace parproof::detail {

/// A* on one thread. It reopens states, so the bound need not be consistent.
void search_astar(Proof& proof);

}  // namespace parproof::detail
