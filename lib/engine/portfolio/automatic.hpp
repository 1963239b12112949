#pragma once

#include "core/search_bounds.hpp"

namespace parproof::detail {

/// `auto`: runs the stages that suit the level's abilities, until the proof is settled or a limit
/// ends them all.
void search_automatically(SearchBounds& bounds);

}  // namespace parproof::detail
