#pragma once

#include <cstddef>

#include "core/search_bounds.hpp"

namespace parproof::detail {

/// Stores about `states` states around the proof's solution and offers the shortest way through
/// them, again and again while that helps.
void shorten_solution(SearchBounds& bounds, std::size_t states);

}  // namespace parproof::detail
