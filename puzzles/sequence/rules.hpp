#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace parproof::sequence {

constexpr int most_lines = 12;
constexpr int most_pieces = most_lines * most_lines;

/// A place on a 16x16 plane, row by row. The grid starts at 2,2, which leaves room on every side
/// for the perimeter and for a wall around that.
using Square = std::uint8_t;
constexpr int stride = 16;

/// Rows and columns count from the grid's top left corner, so the perimeter starts at -1.
constexpr Square square_at(int row, int column) {
  return static_cast<Square>(((row + 2) * stride) + column + 2);
}
constexpr int row_of(Square square) { return (square / stride) - 2; }
constexpr int column_of(Square square) { return (square % stride) - 2; }

constexpr std::string_view direction_letters = "UDLR";
constexpr std::array<int, 4> direction_offsets = {-stride, stride, -1, 1};

inline bool adjacent(Square one, Square other) {
  const int gap = std::abs(one - other);
  return gap == 1 || gap == stride;
}

inline int distance(Square one, Square other) {
  return std::abs(row_of(one) - row_of(other)) + std::abs(column_of(one) - column_of(other));
}

/// The square of each piece, which counts from 0 here; 0 past the last piece.
using Pieces = std::array<Square, most_pieces>;

/// What the player holds: a head, and +1 if the higher numbers follow it or -1 for the lower.
struct Grip {
  int head = 0;
  int side = 1;
};

enum class Metric : std::uint8_t { steps, drags };

struct Rules {
  int rows = 0;
  int columns = 0;
  int piece_count = 0;
  int minimum = 3;
  bool perimeter = false;
  Metric metric = Metric::steps;

  /// The width of the perimeter.
  [[nodiscard]] int margin() const { return perimeter ? 1 : 0; }

  [[nodiscard]] bool in_grid(Square square) const { return within(square, 0); }
  [[nodiscard]] bool exists(Square square) const { return within(square, margin()); }
  [[nodiscard]] bool has_piece(int piece) const { return piece >= 0 && piece < piece_count; }

  [[nodiscard]] Pieces goal() const;

  /// The piece on a square, or -1.
  [[nodiscard]] int piece_on(const Pieces& pieces, Square square) const;

  /// The number of pieces in the run that follows a head, with the head.
  [[nodiscard]] int train_length(const Pieces& pieces, Grip grip) const {
    int length = 1;
    for (int piece = grip.head; has_piece(piece + grip.side); piece += grip.side, ++length) {
      if (!adjacent(pieces[piece], pieces[piece + grip.side])) break;
    }
    return length;
  }

  /// Throws `IllegalMove`.
  [[nodiscard]] Pieces after_step(const Pieces& pieces, Grip grip, int direction) const;

 private:
  [[nodiscard]] bool within(Square square, int border) const {
    return row_of(square) >= -border && row_of(square) < rows + border &&
           column_of(square) >= -border && column_of(square) < columns + border;
  }
};

struct Design {
  Rules rules;
  Pieces start{};
};

}  // namespace parproof::sequence
