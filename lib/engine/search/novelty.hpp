#pragma once

#include "core/search_bounds.hpp"

namespace parproof::detail {

/// Greedy best-first search for any solution of a guided level. Half of its effort goes to states
/// that are unlike those it has met with the same estimate (count-based novelty), which carries it
/// over plateaus and out of traps. It proves nothing, and returns if it runs out of states.
void search_by_novelty(SearchBounds& bounds);

}  // namespace parproof::detail
