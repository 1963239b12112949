#pragma once

#include <cstddef>

#include "core/search_bounds.hpp"

namespace parproof::detail {

struct IdaSettings {
  /// For the transposition tables of all threads; 0 for none.
  std::size_t table_bytes = 0;
  /// Leave out the moves that a pruned puzzle skips.
  bool pruning = false;
  /// Reach the puzzle as an outside algorithm does, on one thread, with no table and no pruning.
  bool by_handle = false;
  /// Budgeted tree search: raise the threshold by as much as makes each pass a few times the last.
  bool budgeted = false;
  /// Return unsettled after the pass in which so many states have been expanded.
  std::uint64_t enough_expansions = UINT64_MAX;
};

/// IDA* on all of the context's threads. Without a table that holds all states, it does not end by
/// itself on an unsolvable level with cycles.
void search_idastar(SearchBounds& bounds, const IdaSettings& settings);

}  // namespace parproof::detail
