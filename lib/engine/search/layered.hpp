#pragma once

#include "search/proof.hpp"

// Like every search, these start from an unsolved state, return when the proof is settled, and
// throw `Stopped` at a limit.

namespace parproof::detail {

void search_breadth_first(Proof& proof);

/// For a reversible level.
void search_bidirectional(Proof& proof);

}  // namespace parproof::detail
