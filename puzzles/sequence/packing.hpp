#pragma once

#include <algorithm>
#include <bit>

#include "parproof/puzzle.hpp"
#include "rules.hpp"

namespace parproof::sequence {

/// A key holds each piece's square, numbered within the board, in as few bits as the board needs.
/// No piece straddles two words. Ten pieces on a 4x4 grid with a perimeter take one word.
class Packing {
 public:
  explicit Packing(const Rules& rules) : piece_count_(rules.piece_count) {
    unsigned count = 0;
    for (int square = 0; square < stride * stride; ++square) {
      if (!rules.exists(static_cast<Square>(square))) continue;
      squares_[count] = static_cast<Square>(square);
      numbers_[square] = static_cast<std::uint8_t>(count++);
    }
    bits_ = static_cast<int>(std::bit_width((count - 1) | 1U));
    per_word_ = 64 / bits_;
    words_ = (piece_count_ + per_word_ - 1) / per_word_;
  }

  [[nodiscard]] std::size_t words() const { return words_; }

  void pack(const Pieces& pieces, Word* key) const {
    for (int first = 0; first < piece_count_; first += per_word_) {
      Word word = 0;
      for (int piece = std::min(piece_count_, first + per_word_); piece-- > first;) {
        word = (word << bits_) | numbers_[pieces[piece]];
      }
      *key++ = word;
    }
  }

  [[nodiscard]] Pieces unpack(const Word* key) const {
    Pieces pieces{};
    const Word mask = (Word{1} << bits_) - 1;
    for (int first = 0; first < piece_count_; first += per_word_) {
      Word word = *key++;
      const int end = std::min(piece_count_, first + per_word_);
      for (int piece = first; piece < end; ++piece, word >>= bits_) {
        pieces[piece] = squares_[word & mask];
      }
    }
    return pieces;
  }

 private:
  int piece_count_;
  int bits_ = 0;
  int per_word_ = 0;
  std::size_t words_ = 0;
  std::array<std::uint8_t, stride * stride> numbers_{};
  std::array<Square, stride * stride> squares_{};
};

}  // namespace parproof::sequence
