#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "parproof/puzzle.hpp"

namespace parproof::tiles {

constexpr int most_side = 5;
constexpr int most_places = most_side * most_side;

/// The ways in which the blank moves, in the order in which they are tried. Opposites add up to 3.
constexpr std::string_view direction_names = "ULRD";

using Board = std::array<int, most_places>;

/// In the goal, tile t is at place t, counted row by row. Tile 0 is the blank.
struct Grid {
  int rows = 0;
  int columns = 0;

  [[nodiscard]] int size() const { return rows * columns; }

  /// -1 off the board.
  [[nodiscard]] int neighbour(int place, int direction) const;
  [[nodiscard]] int distance(int from, int to) const;

  auto operator<=>(const Grid&) const = default;
};

/// Why a board cannot be solved; empty exactly when it can.
std::string parity_fault(Grid grid, const Cells& board);

/// The moves that linear conflicts add to the Manhattan distance. Of the tiles that are in their
/// own line, all but a longest rising run must leave it and come back.
int conflict_moves(Grid grid, const Board& board);

}  // namespace parproof::tiles
