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

/// Places are counted row by row. Tile 0 is the blank.
struct Grid {
  int rows = 0;
  int columns = 0;

  [[nodiscard]] int size() const { return rows * columns; }

  /// -1 off the board.
  [[nodiscard]] int neighbour(int place, int direction) const;
  [[nodiscard]] int distance(int from, int to) const;

  auto operator<=>(const Grid&) const = default;
};

/// The two usual goals have the tiles in order, and the blank before or after them.
constexpr std::array<std::string_view, 2> goal_names = {"blank-first", "blank-last"};

/// By its place in `goal_names`.
Cells usual_goal(Grid grid, std::size_t which);

/// Its name; empty for a goal that has none.
std::string_view goal_name(Grid grid, const Cells& goal);

/// For each tile, its place in the goal.
Board homes_in(const Cells& goal);

bool can_reach(Grid grid, const Cells& board, const Cells& goal);

/// Why a board cannot be solved; empty exactly when it can.
std::string parity_fault(Grid grid, const Cells& board, const Cells& goal);

/// The moves that linear conflicts add to the Manhattan distance. Of the tiles that are in their
/// own line, all but a longest rising run must leave it and come back. `homes` has the home of the
/// tile in each place, and -1 for the blank.
int conflict_moves(Grid grid, const Board& homes);

}  // namespace parproof::tiles
