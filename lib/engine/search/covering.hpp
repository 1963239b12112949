#pragma once

#include "search/proof.hpp"

namespace parproof::detail {

/// Solves a covering level's relaxed game. Exhaustive passes raise the lower bound, and narrow
/// ones, which prove nothing, look for solutions. It returns with the proof unsettled only if the
/// best relaxed solution cannot be played in the real game.
void search_covers(Proof& proof);

}  // namespace parproof::detail
