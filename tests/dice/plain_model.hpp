#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "parproof/random.hpp"

namespace parproof::tests {

/// Looping Dice from its written rules, with nothing shared with the adapter. A column swipe is a
/// row swipe on the transposed board.
struct PlainDice {
  using Row = std::vector<std::string>;
  using Board = std::vector<Row>;

  std::string row_effect;
  std::string column_effect;
  std::string validators;

  static Board transposed(const Board& board) {
    Board result(board[0].size());
    for (const Row& row : board) {
      for (std::size_t column = 0; column < row.size(); ++column)
        result[column].push_back(row[column]);
    }
    return result;
  }

  /// Nothing when the swipe is illegal.
  [[nodiscard]] std::optional<Board> swipe(const Board& board, bool is_row, int line,
                                           int step) const {
    if (is_row) return swipe_row(board, row_effect, "UDHV", line, step);
    const auto result = swipe_row(transposed(board), column_effect, "LRVH", line, step);
    return result ? std::optional(transposed(*result)) : std::nullopt;
  }

 private:
  static bool has(const std::string& text, const auto& part) {
    return text.find(part) != std::string::npos;
  }

  static bool holds(const Row& row, char letter) {
    return std::ranges::any_of(row, [&](const std::string& cell) { return has(cell, letter); });
  }

  /// How far each row moves.
  static std::vector<int> steps_of(const Board& board, const std::string& effect,
                                   const std::string& letters, int line, int step) {
    const int rows = static_cast<int>(board.size());
    std::vector<int> steps(rows);
    int top = line + rows;
    int bottom = top;
    if (effect.starts_with("WIDE")) bottom += std::stoi(effect.substr(5)) - 1;
    if (effect == "BANDAGED") {
      while (bottom - top + 1 < rows && holds(board[top % rows], letters[0])) --top;
      while (bottom - top + 1 < rows && holds(board[bottom % rows], letters[1])) ++bottom;
    }
    for (int row = top; row <= bottom; ++row) steps[row % rows] = step;
    if (effect == "GEAR" || effect == "CAROUSEL") steps[(line + 1) % rows] = -step;
    if (effect == "LIGHTNING" && holds(board[line], 'B')) steps[line] *= 2;
    return steps;
  }

  /// `letters` are the bonds up and down, and the arrows along and across a row.
  [[nodiscard]] std::optional<Board> swipe_row(const Board& board, const std::string& effect,
                                               const std::string& letters, int line,
                                               int step) const {
    const int rows = static_cast<int>(board.size());
    const int columns = static_cast<int>(board[0].size());
    const std::vector<int> steps = steps_of(board, effect, letters, line, step);
    const int partners = line + ((line + 1) % rows);
    Board next = board;
    bool enabled = !has(validators, "ENABLER");
    for (int place = 0; place < rows * columns; ++place) {
      const int row = place / columns;
      if (steps[row] == 0) continue;
      const std::string& cell = board[row][place % columns];
      const int target = (place % columns) + steps[row];
      const bool leaves = target < 0 || target >= columns;
      const bool crosses = leaves && effect == "CAROUSEL";
      const bool over_edge = crosses ? line == rows - 1 : leaves;
      if (has(cell, 'F') &&
          (has(validators, "STATIC") || (has(validators, "DYNAMIC") && over_edge)))
        return {};
      if (has(validators, "ARROWS") && has(cell, letters[crosses ? 2 : 3])) return {};
      enabled = enabled || has(cell, 'E');
      (crosses ? next[partners - row][place % columns]
               : next[row][(target + (2 * columns)) % columns]) = cell;
    }
    return enabled ? std::optional(next) : std::nullopt;
  }
};

}  // namespace parproof::tests
