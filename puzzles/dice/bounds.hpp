#pragma once

#include <array>
#include <vector>

#include "planes.hpp"

namespace parproof::dice {

/// How far a board is from the goal.
template <class Lane>
class GoalDistance {
 public:
  explicit GoalDistance(const Design& design);

  /// Admissible and consistent, by two arguments.
  ///
  /// A swipe moves so many cells at most, and so can put no more into place.
  ///
  /// A row lacks some of the cells that it has in the goal. A row swipe keeps every cell in its
  /// row, and a column swipe brings a row one new cell for each column that it moves. So the row
  /// that lacks most needs a number of column swipes, and likewise for columns, and the two add
  /// up. A carousel also passes one cell between its own two lines, so with one they do not add.
  [[nodiscard]] int lower_bound(const PlaneLayout<Lane>& layout, const Lane* lanes) const;

  /// Cells out of place, and cells that rows and columns lack. It falls more smoothly than the
  /// bound does, and may overestimate.
  [[nodiscard]] int estimate(const PlaneLayout<Lane>& layout, const Lane* lanes) const;

 private:
  /// A number for each row, and for each column.
  using PerLine = std::array<std::array<int, most_lines>, 2>;

  struct Target {
    Lane places;
    PerLine counts;
  };

  struct Shortfall {
    int misplaced = 0;
    PerLine lacking{};
  };

  [[nodiscard]] Shortfall shortfall(const PlaneLayout<Lane>& layout, const Lane* lanes) const;

  Rules rules_;
  std::vector<Target> targets_;  // By kind.
  std::array<int, 2> most_lines_moved_{};
};

}  // namespace parproof::dice
