#pragma once

#include "square_set.hpp"

namespace parproof::sequence {

/// How far a position is from the goal.
class GoalDistance {
 public:
  explicit GoalDistance(const Rules& rules);

  /// In steps. A step moves each piece one square at most, and makes two links at most: one at the
  /// head and one at the tail.
  [[nodiscard]] int lower_bound(const Pieces& pieces) const;

  /// Follows a player's plan: join the runs, the nearest first, and then drive the one train along
  /// the goal's squares.
  [[nodiscard]] int estimate(const Pieces& pieces) const;

 private:
  [[nodiscard]] int steps_to_park(const Pieces& pieces, const SquareSet& empty, int side) const;

  Rules rules_;
  SquareSet board_;
  Pieces goal_;
  std::array<int, stride * stride> owners_{};  // The piece that ends on each square, or -1.
};

}  // namespace parproof::sequence
