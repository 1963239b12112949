#include "notation.hpp"

#include <algorithm>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::tiles {

Step play_move(Grid grid, Cells& board, std::string_view text) {
  int direction = 0;
  while (direction < 4 && !same_word(trim(text), direction_names.substr(direction, 1))) ++direction;
  if (direction == 4) throw UnreadableMove("a move is U, L, R or D, the way that the blank goes");
  const auto blank = static_cast<int>(std::ranges::find(board, 0) - board.begin());
  const int target = grid.neighbour(blank, direction);
  if (target < 0) throw IllegalMove("the blank would leave the board");
  std::swap(board[blank], board[target]);
  const Slide slide{0, target, (blank / grid.columns) - (target / grid.columns),
                    (blank % grid.columns) - (target % grid.columns)};
  return {.move = std::string(1, direction_names[direction]), .slides = {slide}};
}

std::string board_text(Grid grid, const Cells& board, char between_rows) {
  std::string text;
  for (int place = 0; place < grid.size(); ++place) {
    if (place != 0) text += place % grid.columns == 0 ? between_rows : ' ';
    text += std::to_string(board[place]);
  }
  return text;
}

}  // namespace parproof::tiles
