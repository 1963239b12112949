#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace parproof {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Colour&) const = default;
};

/// Triangles overlap the rows above and below by half. A die shows pips and marks, not its label.
enum class Shape : std::uint8_t { square, diamond, triangle_left, triangle_right, die };

enum class Mark : std::uint8_t { horizontal_arrow, vertical_arrow, bolt, lock, star };

/// One place on a board.
struct Tile {
  /// Must tell tiles apart by itself, since colour may be off. A few characters.
  std::string label{};
  /// The piece's colour; none for an empty place.
  std::optional<Colour> fill{};
  /// The colour of the board under and around the piece.
  std::optional<Colour> ground{};
  Shape shape = Shape::square;
  bool highlighted = false;
  /// A link to the next tile in the row, and in the column.
  bool joined_right = false;
  bool joined_down = false;
  int pips = 0;
  std::vector<Mark> marks{};
  /// A square of pixels, row by row, which a renderer that can draws in place of all the above.
  std::vector<Colour> sprite{};

  bool operator==(const Tile&) const = default;
};

/// How a piece travels in a move. One that leaves the board at an edge enters at the other.
struct Slide {
  /// The slides of one beat happen together, and beats follow one another from 0.
  int beat = 0;
  /// Where the piece was before the move.
  int place = 0;
  int down = 0;
  int right = 0;
};

/// A position, in the words that every renderer understands.
struct Picture {
  int columns = 0;
  /// Row by row.
  std::vector<Tile> tiles{};
  bool framed = false;
  /// A line to go with the board.
  std::string caption{};
  /// Where the rules name what a place holds: the sorted names for each tile.
  std::vector<std::vector<std::string>> objects{};
};

}  // namespace parproof
