#pragma once

#include <string_view>

#include "parproof/state_space.hpp"

namespace parproof::detail {

/// An expansion costs far more than a look-up, and a large batch far less than many small ones.
struct CostlyFacet : StateSpace::Facet {
  static constexpr std::string_view name = "costly";

  /// Whether the space keeps its edges. If not, `auto` and `bfs` expand each state just once.
  bool remembers = false;
};

}  // namespace parproof::detail
