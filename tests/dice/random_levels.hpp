#pragma once

#include <array>
#include <string>
#include <vector>

#include "dice/plain_model.hpp"

namespace parproof::tests {

using Board = PlainDice::Board;

inline std::string joined(const Board& board, char between_cells, char between_rows) {
  std::string text;
  for (const auto& row : board) {
    for (const std::string& cell : row) text += cell + between_cells;
    text.back() = between_rows;
  }
  text.pop_back();
  return text;
}

inline std::string dice_level(const PlainDice& rules, const Board& start, const Board& goal) {
  return std::to_string(start.size()) + "\n" + std::to_string(start[0].size()) + "\n" +
         rules.row_effect + "|" + rules.column_effect + "|" + rules.validators + "\n" +
         joined(start, ',', ',') + "\n" + joined(goal, ',', ',') + "\n";
}

constexpr unsigned rule_combinations = 6 * 6 * 16;

/// `WIDE` comes without its depth.
inline PlainDice rule_combination(unsigned number) {
  const std::array<std::string, 6> effects = {"BASIC",    "WIDE",      "GEAR",
                                              "CAROUSEL", "LIGHTNING", "BANDAGED"};
  std::string validators;
  unsigned bits = number / 36;
  for (const std::string name : {"STATIC", "DYNAMIC", "ARROWS", "ENABLER"}) {
    if ((bits & 1) != 0) validators += (validators.empty() ? "" : "+") + name;
    bits >>= 1;
  }
  return {effects[number % 6], effects[number / 6 % 6], validators.empty() ? "NONE" : validators};
}

/// The numbers from 0 up, each `repeats` times.
inline Board numbered_board(int rows, int columns, int repeats = 1) {
  Board board(rows);
  for (int place = 0; place < rows * columns; ++place) {
    board[place / columns].push_back(std::to_string(place / repeats));
  }
  return board;
}

inline Board shuffled(Board board, Random& random) {
  PlainDice::Row cells;
  for (const auto& row : board) cells.insert(cells.end(), row.begin(), row.end());
  random.shuffle(cells);
  for (std::size_t place = 0; place < cells.size(); ++place) {
    board[place / board[0].size()][place % board[0].size()] = cells[place];
  }
  return board;
}

}  // namespace parproof::tests
