#pragma once

#include <optional>
#include <vector>

#include "techniques/split/split.hpp"

namespace parproof::detail {

/// One pass of IDA* under a split's bound, on all threads: the moves of a solution that has
/// `length` at most, if there is one. It works on cells and never calls the puzzle, so that a
/// successor costs a few table look-ups. Throws `Stopped`.
std::optional<std::vector<std::size_t>> run_split_pass(const Split& split, const Cells& start,
                                                       int length, Context& context);

}  // namespace parproof::detail
