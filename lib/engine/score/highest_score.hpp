#pragma once

#include "parproof/detail/search.hpp"
#include "search/algorithms.hpp"

namespace parproof::detail {

/// The highest score within a scored level's moves. `beam` runs one beam, and any algorithm that
/// proves tries every line. `auto` does that where it is within reach, and else widens a beam.
Finding search_highest_score(const Space& space, Context& context, const Algorithm& algorithm);

}  // namespace parproof::detail
