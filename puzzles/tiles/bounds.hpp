#pragma once

#include <algorithm>
#include <memory>

#include "patterns.hpp"

namespace parproof::tiles {

/// The Manhattan distance alone, for which a board needs nothing more.
struct PlainBound {
  struct Trace {};

  static void move(Trace& /*trace*/, int /*tile*/, int /*from*/, int /*to*/) {}
  static int bound(const Trace& /*trace*/, const auto& /*board*/, int manhattan) {
    return manhattan;
  }
  static Patterns patterns() { return {}; }
};

/// Linear conflicts, or pattern databases. Until their tables are ready it is the Manhattan
/// distance.
class StrongBound {
 public:
  /// The entries of a board, and of its mirror image in the diagonal, which is as far from the
  /// goal.
  using Trace = std::array<std::array<std::uint32_t, most_groups>, 2>;

  /// Without a partition, it counts conflicts.
  StrongBound(Grid grid, std::shared_ptr<const Partition> partition)
      : grid_(grid), partition_(std::move(partition)) {
    for (int place = 0; place < grid.size(); ++place) {
      mirror_[place] = grid.rows == grid.columns
                           ? (place % grid.columns * grid.columns) + (place / grid.columns)
                           : place;
    }
  }

  void move(Trace& trace, int tile, int from, int to) const {
    if (!partition_) return;
    trace[0][partition_->group[tile]] ^= (from ^ to) << partition_->shift[tile];
    trace[1][partition_->group[mirror_[tile]]] ^= (mirror_[from] ^ mirror_[to])
                                                  << partition_->shift[mirror_[tile]];
  }

  [[nodiscard]] int bound(const Trace& trace, const auto& board, int manhattan) const {
    if (!partition_) return manhattan + conflicts(board);
    std::array<int, 2> sums{};
    std::size_t group = 0;
    for (const auto& pattern : partition_->patterns) {
      const std::uint8_t* table = pattern->table();
      if (table == nullptr) return manhattan;
      sums[0] += table[trace[0][group]];
      sums[1] += table[trace[1][group++]];
    }
    return std::max(sums[0], sums[1]);
  }

  [[nodiscard]] Patterns patterns() const { return partition_ ? partition_->patterns : Patterns{}; }

 private:
  [[nodiscard]] int conflicts(const auto& packed) const {
    Board board;
    for (int place = 0; place < grid_.size(); ++place) board[place] = packed[place];
    return conflict_moves(grid_, board);
  }

  Grid grid_;
  std::shared_ptr<const Partition> partition_;
  std::array<std::uint8_t, most_places> mirror_{};
};

}  // namespace parproof::tiles
