#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "parproof/puzzle.hpp"

// A lane is a set of bits that rotates as one: a `Word`, or a `WideLane` for boards of more than
// 64 cells.

namespace parproof::dice {

struct WideLane {
  static constexpr std::size_t word_count = 3;
  std::array<Word, word_count> words{};

  bool operator==(const WideLane&) const = default;

  friend WideLane operator&(WideLane left, const WideLane& right) {
    for (std::size_t word = 0; word < word_count; ++word) left.words[word] &= right.words[word];
    return left;
  }
  friend WideLane operator|(WideLane left, const WideLane& right) {
    for (std::size_t word = 0; word < word_count; ++word) left.words[word] |= right.words[word];
    return left;
  }
  friend WideLane operator^(WideLane left, const WideLane& right) {
    for (std::size_t word = 0; word < word_count; ++word) left.words[word] ^= right.words[word];
    return left;
  }
  WideLane operator~() const { return {{~words[0], ~words[1], ~words[2]}}; }
};

template <class Lane>
constexpr int lane_bits = 8 * sizeof(Lane);

/// `bits` is from 0 to one less than the lane's size.
inline Word rotated(Word lane, int bits) { return std::rotl(lane, bits); }

inline WideLane rotated(const WideLane& lane, int bits) {
  WideLane result;
  const int within = bits % 64;
  for (std::size_t word = 0; word < WideLane::word_count; ++word) {
    const std::size_t target = word + (bits / 64);
    result.words[target % WideLane::word_count] |= lane.words[word] << within;
    result.words[(target + 1) % WideLane::word_count] |= lane.words[word] >> 1 >> (63 - within);
  }
  return result;
}

inline int bit_count(Word lane) { return std::popcount(lane); }

inline int bit_count(const WideLane& lane) {
  return bit_count(lane.words[0]) + bit_count(lane.words[1]) + bit_count(lane.words[2]);
}

template <class Lane>
bool any(const Lane& lane) {
  return lane != Lane{};
}

template <class Lane>
Lane single_bit(int bit) {
  return rotated(std::bit_cast<Lane>(std::array<Word, lane_bits<Lane> / 64>{1}), bit);
}

}  // namespace parproof::dice
