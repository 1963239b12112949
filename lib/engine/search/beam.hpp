#pragma once

#include <cstddef>

#include "core/search_bounds.hpp"

namespace parproof::detail {

struct BeamSettings {
  /// The states kept at each depth.
  std::size_t width;
  /// How many states to store around the goals of a reversible level, as a wider target.
  std::size_t perimeter = 0;
};

/// Breadth-first search that keeps only the most promising states of each depth. It offers a
/// solution if it finds a shorter one, and proves something only when it never had to choose.
void search_beam(SearchBounds& bounds, const BeamSettings& settings);

}  // namespace parproof::detail
