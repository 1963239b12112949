#pragma once

#include "parproof/detail/search.hpp"

namespace parproof::detail {

/// Ranks the first moves of a scored game of chance by their mean score over seeded games, in which
/// greedy play makes the other moves.
Result<Action> rank_openings(const Space& space, Context& context);

}  // namespace parproof::detail
