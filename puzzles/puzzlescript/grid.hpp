#pragma once

#include <bit>
#include <span>
#include <vector>

#include "game.hpp"

namespace parproof::puzzlescript {

constexpr int word_bits = 64;

constexpr Word bit_at(std::size_t place) { return Word{1} << (place % word_bits); }

constexpr bool has_bit(const Word* words, std::size_t place) {
  return (words[place / word_bits] & bit_at(place)) != 0;
}

/// Calls `visit(first + place)` for each bit of a word, from the lowest.
void each_bit(Word word, int first, const auto& visit) {
  for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word));
}

/// A bitboard, for the work that is done once for a level.
class CellSet {
 public:
  CellSet() = default;
  explicit CellSet(int words) : words_(words) {}
  explicit CellSet(std::span<const Word> words) : words_(words.begin(), words.end()) {}

  [[nodiscard]] std::span<const Word> words() const { return words_; }
  [[nodiscard]] bool has(int cell) const { return has_bit(words_.data(), cell); }
  [[nodiscard]] bool any() const;
  [[nodiscard]] int count() const;
  void add(int cell) { words_[cell / word_bits] |= bit_at(cell); }

  void each(const auto& visit) const {
    for (int index = 0; const Word word : words_) each_bit(word, word_bits * index++, visit);
  }

  /// Returns whether a cell was new.
  bool add(const CellSet& other);

  /// Keeps the cells for which `cell + offset` is in `other`.
  void keep_where(const CellSet& other, int offset);

  /// Each cell with `offset` added. None may leave the board.
  [[nodiscard]] CellSet shifted(int offset) const;

  [[nodiscard]] CellSet operator&(const CellSet& other) const;
  [[nodiscard]] CellSet without(const CellSet& other) const;

  bool operator==(const CellSet&) const = default;

 private:
  [[nodiscard]] Word word_from(int cell) const;

  std::vector<Word> words_;
};

/// Cells are numbered column by column, which is the order in which movement is resolved.
struct Grid {
  int width = 0;
  int height = 0;

  [[nodiscard]] int cells() const { return width * height; }
  [[nodiscard]] int words() const { return (cells() + word_bits - 1) / word_bits; }

  [[nodiscard]] int step(Movement direction) const {
    return std::array{-1, 1, -height, height}[index_of(direction)];
  }

  /// How many steps stay on the board.
  [[nodiscard]] int room(int cell, Movement direction) const {
    const int column = cell / height;
    const int row = cell % height;
    return std::array{row, height - 1 - row, column, width - 1 - column}[index_of(direction)];
  }

  [[nodiscard]] CellSet none() const { return CellSet(words()); }
  [[nodiscard]] CellSet all() const { return with_room(Movement::up, 0); }
  [[nodiscard]] CellSet with_room(Movement direction, int steps) const;
};

/// For each object, where it is.
using Placement = std::vector<CellSet>;

/// A level as it is written, with its background filled in.
Placement placement_of(const Game& game, const Layout& layout);

}  // namespace parproof::puzzlescript
