#pragma once

#include <array>
#include <optional>
#include <vector>

#include "techniques/split/line_table.hpp"
#include "techniques/split/move_order.hpp"

namespace parproof::detail {

/// A permuting level whose moves fall into two classes, each of which keeps every cell within some
/// lines, as the row moves and the column moves of a torus do. The sum of the classes' tables is a
/// lower bound, and a move changes only its own class's table.
struct Split {
  static constexpr std::size_t most_cells = 64;
  static constexpr std::size_t most_moves = 40;

  /// For each move 0 or 1, or nothing where there is no such split. The moves of a class commute.
  static std::optional<std::vector<std::size_t>> classes_of(const Permutations& level);

  /// Nothing if a table would take more than `work`. Throws `Stopped`.
  static std::optional<Split> build(const Permutations& level, std::vector<std::size_t> classes,
                                    std::uint64_t work, Context& context);

  /// Whether every solution from a board has an odd or an even length, where that can be told.
  [[nodiscard]] std::optional<int> parity_from(const Cells& board) const;

  Permutations level;
  std::vector<std::size_t> classes;
  std::array<LineTable, 2> tables;
  MoveOrder order;
};

}  // namespace parproof::detail
