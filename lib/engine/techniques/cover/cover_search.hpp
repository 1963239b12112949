#pragma once

#include "core/search_bounds.hpp"

namespace parproof::detail {

/// Solves a covering level's relaxed game. Exhaustive passes raise the lower bound, and narrow
/// ones, which prove nothing, look for solutions. It returns with the proof unsettled only if the
/// best relaxed solution cannot be played in the real game.
void search_covers(SearchBounds& bounds);

}  // namespace parproof::detail
