#include "rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace parproof::tiles {

int Grid::neighbour(int place, int direction) const {
  const int row = (place / columns) + std::array{-1, 0, 0, 1}[direction];
  const int column = (place % columns) + std::array{0, -1, 1, 0}[direction];
  return row < 0 || row >= rows || column < 0 || column >= columns ? -1 : (row * columns) + column;
}

int Grid::distance(int from, int to) const {
  return std::abs((from / columns) - (to / columns)) + std::abs((from % columns) - (to % columns));
}

Cells usual_goal(Grid grid, std::size_t which) {
  Cells goal(grid.size());
  for (std::size_t place = 0; place < goal.size(); ++place)
    goal[place] = (place + which) % goal.size();
  return goal;
}

std::string_view goal_name(Grid grid, const Cells& goal) {
  for (std::size_t which = 0; which < goal_names.size(); ++which) {
    if (goal == usual_goal(grid, which)) return goal_names[which];
  }
  return {};
}

Board homes_in(const Cells& goal) {
  Board homes{};
  for (int place = 0; place < std::ssize(goal); ++place) homes[goal[place]] = place;
  return homes;
}

/// A move is one exchange and one step of the blank, so their parities stay in step. On a board of
/// two rows and columns or more, nothing else stands in the way.
bool can_reach(Grid grid, const Cells& board, const Cells& goal) {
  const Board homes = homes_in(goal);
  int parity = grid.distance(homes_in(board)[0], homes[0]);
  for (std::size_t first = 0; first < board.size(); ++first) {
    for (std::size_t second = first + 1; second < board.size(); ++second)
      parity += homes[board[first]] > homes[board[second]] ? 1 : 0;
  }
  return parity % 2 == 0;
}

std::string parity_fault(Grid grid, const Cells& board, const Cells& goal) {
  if (can_reach(grid, board, goal)) return "";
  const std::string_view name = goal_name(grid, goal);
  const std::string fault = name.empty() ? "its parity is wrong for the goal that was given"
                                         : fmt::format("its parity is wrong for the goal {}", name);
  for (std::size_t which = 0; which < goal_names.size(); ++which) {
    if (can_reach(grid, board, usual_goal(grid, which)))
      return fmt::format("{}, but --set goal={} solves it", fault, goal_names[which]);
  }
  return fault + ": it is one exchange of two tiles away from a board that can be solved";
}

int conflict_moves(Grid grid, const Board& homes) {
  // Patience sorting in each line, with the tops of the piles as a set of bits.
  std::array<unsigned, std::size_t{2} * most_side> tops{};
  int leaving = 0;
  const auto lay = [&](unsigned& piles, int value) {
    const unsigned higher = piles >> value << value;
    leaving += higher != 0 ? 1 : 0;
    piles ^= (higher & -higher) | (1U << value);
  };
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const int home = homes[(row * grid.columns) + column];
      if (home < 0) continue;
      const int home_row =
          (home * ((255 / grid.columns) + 1)) >> 8;  // A division, for places this small.
      if (home_row == row) lay(tops[row], home);
      if (home - (home_row * grid.columns) == column) lay(tops[most_side + column], home);
    }
  }
  return 2 * leaving;
}

}  // namespace parproof::tiles
