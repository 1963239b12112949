#pragma once

#include "parproof/pattern.hpp"
#include "rules.hpp"

namespace parproof::tiles {

constexpr std::size_t most_groups = 5;

/// A board's tiles in groups, each with a pattern that charges only for the moves of its own tiles,
/// so that the tables add up. An entry's number is the places of the group's tiles, side by side.
struct Partition {
  explicit Partition(Grid grid);

  /// For each tile but the blank.
  std::array<std::uint8_t, most_places> group{};
  std::array<std::uint8_t, most_places> shift{};
  Patterns patterns;
};

}  // namespace parproof::tiles
