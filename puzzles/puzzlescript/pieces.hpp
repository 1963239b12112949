#pragma once

#include "stage.hpp"

namespace parproof::puzzlescript {

/// How the objects of one name get about, where no rule makes one in a cell that had none. Each is
/// then a piece that can be followed: it stays, steps to the next cell, or is destroyed.
struct Pieces {
  /// For each direction, the cells from which one may step that way.
  std::array<CellSet, directions.size()> steps;
  /// Where one may be destroyed.
  CellSet exits;
  /// Whether one takes at most one step in a turn.
  bool steps_once = true;
};

/// Nothing unless the name is an object, or a property within one layer, that is never made.
std::optional<Pieces> pieces_of(const Stage& stage, const Meaning& name);

constexpr int unreachable = INT_MAX;

/// For each cell, the fewest steps to one of `goals`.
std::vector<int> distances_to(const CellSet& goals, const Grid& grid,
                              const std::array<CellSet, directions.size()>& steps);

}  // namespace parproof::puzzlescript
