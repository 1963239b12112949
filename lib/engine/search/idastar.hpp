#pragma once

#include <cstddef>

#include "search/proof.hpp"

namespace parproof::detail {

/// IDA* on all of the context's threads, which share `table_bytes` for transposition tables unless
/// that is 0. Without a table that holds all states, it does not end by itself on an unsolvable
/// level with cycles. With `pruning` it leaves out the moves that a pruned puzzle skips.
void search_idastar(Proof& proof, std::size_t table_bytes, bool pruning = false);

}  // namespace parproof::detail
