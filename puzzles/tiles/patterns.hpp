#pragma once

#include "parproof/pattern.hpp"
#include "rules.hpp"

namespace parproof::tiles {

constexpr std::size_t most_groups = 5;

/// A board's tiles in groups, each with a pattern that charges only for the moves of its own tiles,
/// so that the tables add up. An entry's number has a digit for the place of each of its tiles.
/// A tile is known by its home, so all goals with the blank in one place share a partition.
struct Partition {
  /// For heavy tiles, `weights` has the number of the tile whose home each place is.
  Partition(Grid grid, int blank_home, const Cells& weights = {});

  /// For each home but the blank's.
  std::array<std::uint8_t, most_places> group{};
  std::array<std::uint32_t, most_places> digit_value{};
  Patterns patterns;

  /// For the 24-puzzle, whose four groups of six are refinements: each of those without its first
  /// tile, and then the four first tiles.
  Patterns coarse;

 private:
  void add_group(Grid grid, int blank_home, const std::vector<int>& tiles, const Cells& weights,
                 bool is_refinement);
};

}  // namespace parproof::tiles
