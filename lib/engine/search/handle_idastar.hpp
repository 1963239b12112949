#pragma once

#include "parproof/search.hpp"

namespace parproof::detail {

/// IDA* on one thread, with no more than an outside algorithm has. `threshold` is a proved bound.
void search_idastar_by_handle(Search& search, int threshold);

}  // namespace parproof::detail
