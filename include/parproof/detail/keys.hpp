#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "parproof/edge_batch.hpp"

namespace parproof::detail {

using Action = EdgeBatch::Action;

/// One state, as the engine holds it.
using Key = std::vector<Word>;

/// Keys of one width, laid end to end.
using Keys = std::span<const Word>;

/// A path, as the keys of all its states.
using KeyPath = std::vector<Word>;

/// The width of keys in words. It is a constant where `Words` is not 0, so that loops unroll.
template <std::size_t Words = 0>
struct Width {
  std::size_t given = Words;

  [[nodiscard]] constexpr std::size_t words() const { return Words != 0 ? Words : given; }

  /// The same in every run. The high bits are the best mixed.
  [[nodiscard]] std::uint64_t hash(const Word* key) const {
    std::uint64_t mixed = 0x2545F4914F6CDD1D;
    for (std::size_t word = 0; word < words(); ++word) {
      mixed = (mixed ^ key[word]) * 0x9E3779B97F4A7C15;
      mixed ^= mixed >> 32;
    }
    return mixed * 0xBF58476D1CE4E5B9;
  }

  [[nodiscard]] bool equal(const Word* left, const Word* right) const {
    Word difference = 0;
    for (std::size_t word = 0; word < words(); ++word) difference |= left[word] ^ right[word];
    return difference == 0;
  }

  void copy(const Word* from, Word* to) const {
    for (std::size_t word = 0; word < words(); ++word) to[word] = from[word];
  }
};

/// Calls `work` with the fastest `Width` for keys of this many words.
template <class Work>
auto with_width(std::size_t words, const Work& work) {
  if (words == 1) return work(Width<1>{});
  if (words == 2) return work(Width<2>{});
  if (words == 4) return work(Width<4>{});
  return work(Width<>{words});
}

/// Maps a hash onto 0 to `count` - 1 by its high bits, keeping the order.
inline std::size_t scale(std::uint64_t hash, std::size_t count) {
  return static_cast<std::size_t>((static_cast<__uint128_t>(hash) * count) >> 64);
}

/// One key of several.
inline Key key_at(Keys keys, std::size_t index, std::size_t width) {
  const Keys key = keys.subspan(index * width, width);
  return {key.begin(), key.end()};
}

}  // namespace parproof::detail
