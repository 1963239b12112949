#pragma once

#include <optional>
#include <vector>

#include "screenshot/patch.hpp"

namespace parproof::kami {

/// Where Kami 2's board lies in a picture, in pixels. It is centred, and stands on the bar. On some
/// tall phones it is wider than the screen.
struct TriangleGrid {
  static constexpr int columns = 10;
  static constexpr int rows = 29;

  double screen_width = 0;
  double column_width = 0;
  double top = 0;
  double bottom = 0;
  /// Nothing above this can be seen.
  double visible_top = 0;

  [[nodiscard]] double left() const { return (screen_width - (columns * column_width)) / 2; }
  [[nodiscard]] double half_side() const { return (bottom - top) / (rows - 1); }

  /// `x` runs from 0 at the upright side to 1 at the tip, and `y` from -1 to 1 along that side.
  [[nodiscard]] Point point_in(int cell, double x, double y) const;

  /// Spread over the middle of what can be seen of a triangle; none if that is too little.
  [[nodiscard]] std::vector<Point> points_in(int cell) const;
};

/// The grid whose triangles are the most even; nothing if none fits above the bar.
std::optional<TriangleGrid> fit_grid(const Image& image, int bar_top);

/// Takes a system bar off the top of the board. What an opaque one hides is left out of the grid.
void uncover_top(Image& image, TriangleGrid& grid);

}  // namespace parproof::kami
