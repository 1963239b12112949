#include "rules.hpp"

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

/// A move is one exchange and one step of the blank, so their parities stay in step. On a board of
/// two rows and columns or more, nothing else stands in the way.
std::string parity_fault(Grid grid, const Cells& board) {
  int parity = grid.distance(static_cast<int>(std::ranges::find(board, 0) - board.begin()), 0);
  for (std::size_t first = 0; first < board.size(); ++first) {
    for (std::size_t second = first + 1; second < board.size(); ++second)
      parity += board[first] > board[second] ? 1 : 0;
  }
  return parity % 2 == 0 ? ""
                         : "its parity is wrong: it is one exchange of two tiles away from a board "
                           "that can be solved";
}

int conflict_moves(Grid grid, const Board& board) {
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
      const int tile = board[(row * grid.columns) + column];
      const int home_row =
          (tile * ((255 / grid.columns) + 1)) >> 8;  // A division, for tiles this small.
      if (tile != 0 && home_row == row) lay(tops[row], tile);
      if (tile != 0 && tile - (home_row * grid.columns) == column)
        lay(tops[most_side + column], tile);
    }
  }
  return 2 * leaving;
}

}  // namespace parproof::tiles
