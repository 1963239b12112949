#pragma once

#include "core/search_bounds.hpp"

namespace parproof::detail {

/// `auto`: runs the stages that suit the level's abilities, until the proof is settled or a limit
/// ends them all.
void search_automatically(SearchBounds& bounds);

/// The same where expansions are costly and are not remembered: A*, with beams only once that has
/// run long without a solution.
void search_costly_space(SearchBounds& bounds);

}  // namespace parproof::detail
