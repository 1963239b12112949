#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/puzzle.hpp"

namespace parproof::dice {

constexpr int most_lines = 12;
constexpr int highest_number = 35;

/// In the order of `letter_names`.
enum class Letter : std::uint8_t {
  bolt,
  enabler,
  fixed,
  horizontal,
  vertical,
  up,
  down,
  left,
  right
};
constexpr std::string_view letter_names = "BEFHVUDLR";

struct Cell {
  std::uint16_t letters = 0;  ///< One bit for each `Letter`.
  std::uint8_t number = 0;

  [[nodiscard]] bool has(Letter letter) const {
    return ((letters >> static_cast<int>(letter)) & 1) != 0;
  }
  void add(Letter letter) { letters |= 1U << static_cast<int>(letter); }

  auto operator<=>(const Cell&) const = default;
};

/// In the order of `effect_names`.
enum class EffectKind : std::uint8_t { basic, wide, gear, carousel, lightning, bandaged };
constexpr std::array<std::string_view, 6> effect_names = {"BASIC",    "WIDE",      "GEAR",
                                                          "CAROUSEL", "LIGHTNING", "BANDAGED"};

struct Effect {
  EffectKind kind = EffectKind::basic;
  /// The lines that a swipe takes, or at least takes when it is bandaged.
  int depth = 1;
};

/// In the order of `validator_names`.
enum class Validator : std::uint8_t { arrows, dynamic, enabler, immobile };
constexpr std::array<std::string_view, 4> validator_names = {"ARROWS", "DYNAMIC", "ENABLER",
                                                             "STATIC"};

/// The kind of line that a swipe moves. It indexes the arrays below.
enum Axis : std::uint8_t { row_axis, column_axis };
constexpr std::array<Axis, 2> axes = {row_axis, column_axis};

struct Rules {
  /// The number of rows, and of columns.
  std::array<int, 2> lines{};
  std::array<Effect, 2> effects{};
  std::uint8_t validators = 0;  ///< One bit for each `Validator`.

  [[nodiscard]] int rows() const { return lines[row_axis]; }
  [[nodiscard]] int columns() const { return lines[column_axis]; }
  [[nodiscard]] int cell_count() const { return rows() * columns(); }
  [[nodiscard]] int line_length(Axis axis) const { return lines[1 - axis]; }

  [[nodiscard]] bool has(Validator validator) const {
    return ((validators >> static_cast<int>(validator)) & 1) != 0;
  }
  void add(Validator validator) { validators |= 1U << static_cast<int>(validator); }

  /// Whether an effect or a validator gives the letter force.
  [[nodiscard]] bool uses(Letter letter) const;

  /// The place, counted row by row, of a position along a line. Both numbers wrap.
  [[nodiscard]] int place(Axis axis, int line, int position) const;
};

/// A level. A board holds, for each place, an index into `kinds`.
struct Design {
  Rules rules;
  std::vector<Cell> kinds;
  Cells start;
  Cells goal;

  /// Whether a letter has force and is on some cell.
  [[nodiscard]] bool involves(Letter letter) const;

  /// Whether every swipe is always legal and always moves the same places.
  [[nodiscard]] bool has_fixed_moves() const;
};

Design make_design(const Rules& rules, const std::vector<Cell>& start,
                   const std::vector<Cell>& goal);

struct Swipe {
  Axis axis = row_axis;
  std::uint8_t line = 0;
  /// Left or up.
  bool reversed = false;
};

/// Where a swipe takes hold on a given board.
struct Grip {
  int first_line = 0;
  /// Lines; but for lightning, steps.
  int extent = 1;
};

/// Bonds, as sets of lines with one bit each: those that hold on to the line before, and after.
struct Bonds {
  unsigned before = 0;
  unsigned after = 0;
};

constexpr Letter bond_before(Axis axis) { return axis == row_axis ? Letter::up : Letter::left; }
constexpr Letter bond_after(Axis axis) { return axis == row_axis ? Letter::down : Letter::right; }

/// The block of a bandaged swipe.
constexpr Grip bonded_block(Bonds bonds, int line, int line_count) {
  int first = line;
  int last = line;
  int extent = 1;
  for (; extent < line_count && ((bonds.before >> first) & 1) != 0; ++extent) {
    first = first == 0 ? line_count - 1 : first - 1;
  }
  for (; extent < line_count && ((bonds.after >> last) & 1) != 0; ++extent) {
    last = last + 1 == line_count ? 0 : last + 1;
  }
  return {extent == line_count ? 0 : first, extent};
}

Grip grip_of(const Design& design, const Cells& board, Swipe swipe);

/// One cell's journey in a swipe.
struct Hop {
  int from;
  int to;
  bool over_edge;
  bool vertical;
  /// Right or down, before wrapping.
  int steps;
};

std::vector<Hop> hops_of(const Rules& rules, Axis axis, Grip grip, bool reversed);

/// Whether the validators forbid a cell with this letter to make the hop.
bool forbids(const Rules& rules, Letter letter, const Hop& hop);

/// Makes a swipe cell by cell. Throws `IllegalMove`, with the reason.
Cells after_swipe(const Design& design, const Cells& board, Swipe swipe);

/// All swipes of a level that `has_fixed_moves`.
Permutations permutations_of(const Design& design);

/// Names the cells in which a board differs from the goal; empty when they have the same cells.
std::string cell_mismatch(const Design& design, const Cells& board);

}  // namespace parproof::dice
