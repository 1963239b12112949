#pragma once

#include <memory>

#include "core/search_bounds.hpp"
#include "parproof/detail/ida_iteration.hpp"

namespace parproof::detail {

/// A pass of IDA* that reaches the puzzle as an outside algorithm does, and cannot be shared among
/// threads. It stands beside the inlined one to measure what that interface costs, and to serve
/// outside heuristics and state spaces.
std::unique_ptr<IdaIteration> make_batch_iteration(const SearchBounds& bounds);

}  // namespace parproof::detail
