#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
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
  /// Set where the board is a graph and no grid: the pairs of tiles that touch. A renderer that can
  /// then lays out the tiles that have a `fill` by these alone.
  std::optional<std::vector<std::pair<int, int>>> edges{};
};

/// What a player is told of a level. Any part may be empty.
struct Briefing {
  /// A sentence on what to do.
  std::string goal{};
  /// The board to make, where there is just one.
  std::optional<Picture> target{};
  /// A sentence on each rule or option that is in force.
  std::vector<std::string> rules{};
  /// What the board's colours mean.
  std::vector<std::pair<Colour, std::string>> key{};
};

}  // namespace parproof
