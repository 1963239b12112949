#pragma once

#include <string>
#include <string_view>

#include "rules.hpp"

namespace parproof::sequence {

/// One or more steps with one grip, as in `4-UU`.
struct Drag {
  Grip grip;
  /// A capital letter for each step.
  std::string route;
};

/// Throws `UnreadableMove`, or `IllegalMove` for a piece that the level does not have.
Drag parse_drag(const Rules& rules, std::string_view text);
std::string drag_text(const Drag& drag);

/// A piece's number, `-` for an empty square of the grid, or `.` for one of the perimeter.
std::string square_label(const Rules& rules, const Pieces& pieces, Square square);

/// The grid and `margin` rings around it.
std::string board_text(const Rules& rules, const Pieces& pieces, int margin, char row_separator);

std::string describe(const Rules& rules);

}  // namespace parproof::sequence
