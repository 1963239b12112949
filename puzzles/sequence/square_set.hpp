#pragma once

#include "rules.hpp"

namespace parproof::sequence {

/// A bit for each square of the plane, four rows to a word.
class SquareSet {
 public:
  /// The squares that exist.
  static SquareSet board_of(const Rules& rules) {
    SquareSet board;
    for (int square = 0; square < stride * stride; ++square) {
      if (rules.exists(static_cast<Square>(square))) board.add(static_cast<Square>(square));
    }
    return board;
  }

  [[nodiscard]] bool has(Square square) const { return (words_[square / 64] & bit(square)) != 0; }
  void add(Square square) { words_[square / 64] |= bit(square); }
  void remove(Square square) { words_[square / 64] &= ~bit(square); }

  [[nodiscard]] SquareSet without(const Pieces& pieces, int count) const {
    SquareSet rest = *this;
    for (int piece = 0; piece < count; ++piece) rest.remove(pieces[piece]);
    return rest;
  }

  [[nodiscard]] bool touches(Square square) const {
    return has(square - stride) || has(square + stride) || has(square - 1) || has(square + 1);
  }

  /// Takes in the neighbouring squares that are `open`, and returns whether any was new.
  bool spread(const SquareSet& open) {
    std::uint64_t gained = 0;
    std::uint64_t above = 0;
#pragma GCC unroll 4
    for (std::size_t index = 0; index < word_count; ++index) {
      const std::uint64_t word = words_[index];
      const std::uint64_t below = index + 1 < word_count ? words_[index + 1] : 0;
      const std::uint64_t near = (word << 1) | (word >> 1) | (word << stride) | (word >> stride) |
                                 (above >> (64 - stride)) | (below << (64 - stride));
      words_[index] |= near & open.words_[index];
      gained |= words_[index] ^ word;
      above = word;
    }
    return gained != 0;
  }

 private:
  static constexpr std::size_t word_count = 4;
  static std::uint64_t bit(Square square) { return std::uint64_t{1} << (square % 64); }

  std::array<std::uint64_t, word_count> words_{};
};

}  // namespace parproof::sequence
