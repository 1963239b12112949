#include "notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::match3 {

std::optional<Cube> parse_cube(std::string_view text) {
  if (text.size() != 2) return std::nullopt;
  const Cube cube{std::tolower(static_cast<unsigned char>(text[0])) - 'a', text[1] - '0'};
  const bool known = cube.monster >= 0 && cube.monster < monster_count && cube.level >= 0 &&
                     cube.level < level_count;
  return known ? std::optional(cube) : std::nullopt;
}

std::string cube_text(Cube cube) {
  return {static_cast<char>('a' + cube.monster), static_cast<char>('0' + cube.level)};
}

Action parse_action(int size, std::string_view text) {
  const std::vector<std::string_view> words = split_words(text, ",()");
  const bool removes = words.size() == 3 && same_word(words[0], "remove");
  const bool swaps = words.size() == 5 && same_word(words[0], "swap");
  if ((!removes && !swaps) || !std::all_of(words.begin() + 1, words.end(), parse_integer)) {
    throw UnreadableMove("expected 'swap r,c r,c' or 'remove r,c', in quotes as one argument");
  }
  const auto cell_from = [&](std::size_t word) {
    const int row = *parse_integer(words[word]);
    const int column = *parse_integer(words[word + 1]);
    if (std::min(row, column) >= 0 && std::max(row, column) < size) return (row * stride) + column;
    throw IllegalMove(fmt::format("there is no cell {},{}; rows and columns run from 0 to {}", row,
                                  column, size - 1));
  };
  const int first = cell_from(1);
  const int second = swaps ? cell_from(3) : first;
  if (swaps && first == second) throw IllegalMove("a cell cannot be swapped with itself");
  return {first, second};
}

std::string action_text(Action action) {
  const auto place = [](int cell) { return fmt::format("{},{}", cell / stride, cell % stride); };
  return action.removes() ? "remove " + place(action.first)
                          : fmt::format("swap {} {}", place(action.first), place(action.second));
}

std::string board_text(int size, const Board& board, Mask empty) {
  std::string text;
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const int cell = (row * stride) + column;
      if (cell != 0) text += column == 0 ? '/' : ' ';
      text += (empty & mask_of(cell)) != 0 ? std::string(empty_cell) : cube_text(board.at(cell));
    }
  }
  return text;
}

}  // namespace parproof::match3
