#pragma once

#include <cstddef>

#include "search/proof.hpp"

namespace parproof::detail {

/// IDA*, with a transposition table of `table_bytes` unless that is 0. Without one that holds all
/// states, it does not end by itself on an unsolvable level with cycles.
void search_idastar(Proof& proof, std::size_t table_bytes);

}  // namespace parproof::detail
