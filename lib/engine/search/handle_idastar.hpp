#pragma once

#include "parproof/search.hpp"

namespace parproof::detail {

/// IDA* on one thread, with no more than an outside algorithm has. It stands beside the inlined
/// one to measure what that interface costs, and to serve outside heuristics and state spaces.
/// `threshold` is a proved bound.
void search_idastar_by_handle(Search& search, int threshold);

}  // namespace parproof::detail
