#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "rules.hpp"

namespace parproof::tiles {

/// A board in one integer, with so many bits for each place, from the lowest up.
template <class Integer, int Bits>
class PackedBoard {
 public:
  static constexpr std::size_t words = sizeof(Integer) / 8;

  PackedBoard() = default;
  explicit PackedBoard(const Cells& cells) {
    for (std::size_t place = 0; place < cells.size(); ++place)
      bits_ |= Integer{cells[place]} << (Bits * place);
  }
  explicit PackedBoard(const Word* key) {
    Key copy{};
    std::copy_n(key, words, copy.begin());
    bits_ = std::bit_cast<Integer>(copy);
  }

  void pack(Word* key) const { std::ranges::copy(std::bit_cast<Key>(bits_), key); }

  int operator[](int place) const {
    return static_cast<int>(bits_ >> (Bits * place)) & ((1 << Bits) - 1);
  }

  /// Moves the tile at `from` into the blank at `to`, and returns it.
  int slide(int from, int to) {
    const int tile = (*this)[from];
    bits_ ^= (Integer(tile) << (Bits * from)) | (Integer(tile) << (Bits * to));
    return tile;
  }

  bool operator==(const PackedBoard&) const = default;

 private:
  using Key = std::array<Word, words>;

  Integer bits_ = 0;
};

/// For up to 16 places.
using SmallBoard = PackedBoard<Word, 4>;
using LargeBoard = PackedBoard<__uint128_t, 5>;

}  // namespace parproof::tiles
