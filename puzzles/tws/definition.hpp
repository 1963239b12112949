#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "parproof/puzzle.hpp"

namespace parproof::tws {

/// The slots of all sets are numbered in one row.
struct Set {
  std::string name;
  int first_slot = 0;
  int size = 0;
  /// How many ways a piece can be turned.
  int twists = 1;
};

struct Piece {
  /// Stands for `?`.
  static constexpr int any_twist = -1;

  int label = 0;  ///< Counted from 0.
  int twist = 0;

  auto operator<=>(const Piece&) const = default;
};

using Pieces = std::vector<Piece>;

/// A move is what it makes of a row in which each piece's label is its slot's number.
using Transformation = Pieces;

struct Definition {
  std::string name;
  std::vector<Set> sets;
  Pieces goal;
  /// The moves and rotations as they were defined, in order.
  std::vector<std::string> bases;
  /// Those, their powers and their aliases.
  std::map<std::string, Transformation, std::less<>> transformations;
  /// A slot, and a label that it may not hold after a move.
  std::vector<std::pair<int, int>> illegal;

  [[nodiscard]] int slot_count() const {
    return sets.empty() ? 0 : sets.back().first_slot + sets.back().size;
  }
  [[nodiscard]] Transformation identity() const;

  /// Serves for states, and to compose transformations.
  [[nodiscard]] Pieces after(const Pieces& pieces, const Transformation& move) const;

  /// A name such as `R2'`: a known move, how often it is made, and perhaps a prime.
  struct Power {
    std::string base;
    /// Negative with a prime.
    int exponent = 1;
  };
  [[nodiscard]] std::optional<Power> power_named(std::string_view word) const;

  /// By its own name, or as any power, also one that is usually spelt otherwise.
  [[nodiscard]] std::optional<Transformation> find_move(std::string_view word) const;
  [[nodiscard]] Transformation inverse_of(const Transformation& move) const;

  /// The powers from the first up, by name. Throws `InputError` for an order above `most_order`.
  [[nodiscard]] std::vector<std::pair<std::string, Transformation>> powers_of(
      const std::string& base, int line = 0) const;
};

constexpr int most_order = 256;

/// Puzzles with more slots get none of the tables whose cost grows faster than their size.
constexpr int most_tabled_slots = 256;

/// Whether a name marks a rotation of the whole puzzle, which is no solving move.
bool is_rotation(std::string_view name);

}  // namespace parproof::tws
