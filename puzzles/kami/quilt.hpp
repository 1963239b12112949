#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <vector>

#include "graph.hpp"
#include "parproof/puzzle.hpp"

namespace parproof::kami {

/// A set of colours.
using ColourSet = std::uint64_t;

/// A set of regions, one bit each.
template <std::size_t Words>
struct RegionSet {
  std::array<Word, Words> words{};

  static RegionSet of(int region) {
    RegionSet set;
    set.add(region);
    return set;
  }

  static RegionSet load(const Word* from) {
    return each_word([&](std::size_t word) { return from[word]; });
  }
  void store(Word* to) const {
#pragma GCC unroll 4
    for (std::size_t word = 0; word < Words; ++word) to[word] = words[word];
  }

  void add(int region) { words[region / 64] |= Word{1} << (region % 64); }
  [[nodiscard]] bool has(int region) const {
    return ((words[region / 64] >> (region % 64)) & 1) != 0;
  }

  [[nodiscard]] bool empty() const {
    Word any = 0;
#pragma GCC unroll 4
    for (const Word word : words) any |= word;
    return any == 0;
  }

  [[nodiscard]] int size() const {
    int count = 0;
#pragma GCC unroll 4
    for (const Word word : words) count += std::popcount(word);
    return count;
  }

  /// For a set that is not empty.
  [[nodiscard]] int first() const {
    std::size_t word = 0;
    while (word + 1 < Words && words[word] == 0) ++word;
    return static_cast<int>(64 * word) + std::countr_zero(words[word]);
  }

  /// Whether `test(region)` holds for some region.
  template <class Test>
  [[nodiscard]] bool any_of(const Test& test) const {
    for (std::size_t word = 0; word < Words; ++word) {
      for (Word rest = words[word]; rest != 0; rest &= rest - 1) {
        if (test(static_cast<int>(64 * word) + std::countr_zero(rest))) return true;
      }
    }
    return false;
  }

  void for_each(const auto& visit) const {
    static_cast<void>(any_of([&](int region) {
      visit(region);
      return false;
    }));
  }

  bool operator==(const RegionSet&) const = default;

  RegionSet operator|(const RegionSet& other) const {
    return each_word([&](std::size_t word) { return words[word] | other.words[word]; });
  }
  RegionSet operator&(const RegionSet& other) const {
    return each_word([&](std::size_t word) { return words[word] & other.words[word]; });
  }
  RegionSet operator-(const RegionSet& other) const {
    return each_word([&](std::size_t word) { return words[word] & ~other.words[word]; });
  }
  RegionSet& operator|=(const RegionSet& other) { return *this = *this | other; }
  RegionSet& operator-=(const RegionSet& other) { return *this = *this - other; }

 private:
  template <class Make>
  static RegionSet each_word(const Make& make) {
    RegionSet set;
#pragma GCC unroll 4
    for (std::size_t word = 0; word < Words; ++word) set.words[word] = make(word);
    return set;
  }
};

/// A graph of regions as bit sets.
template <std::size_t Words>
class Quilt {
  static_assert(Words % 2 == 0);

 public:
  using Set = RegionSet<Words>;

  Quilt(const Graph& graph, int colour_count)
      : colours_(graph.colours), by_colour_(colour_count), halos_(((graph.size() + 7) / 8) * 256) {
    for (int region = 0; region < graph.size(); ++region) {
      all_.add(region);
      by_colour_[graph.colours[region]].add(region);
      Set halo = Set::of(region);
      for (const int next : graph.neighbours[region]) halo.add(next);
      Set* table = &halos_[(region / 8) * 256];
      const int bit = 1 << (region % 8);
      for (int lower = 0; lower < bit; ++lower) table[bit + lower] = table[lower] | halo;
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(colours_.size()); }
  [[nodiscard]] int colour_count() const { return static_cast<int>(by_colour_.size()); }
  [[nodiscard]] int colour_of(int region) const { return colours_[region]; }
  [[nodiscard]] const Set& all() const { return all_; }
  [[nodiscard]] const Set& with_colour(int colour) const { return by_colour_[colour]; }

  [[nodiscard]] ColourSet colours_in(const Set& set) const {
    ColourSet colours = 0;
    for (int colour = 0; colour < colour_count(); ++colour) {
      colours |= ColourSet{!(set & by_colour_[colour]).empty()} << colour;
    }
    return colours;
  }

  /// The set with all that touches it.
  [[nodiscard]] Set halo(const Set& set) const {
    // Compilers do not find the vector instructions for this loop by themselves.
    using Lane = Word __attribute__((vector_size(2 * sizeof(Word))));
    struct {
      Lane lanes[Words / 2];  // NOLINT(modernize-avoid-c-arrays): a template would lose the type.
    } sum{};
    const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Set)>>(set);
    constexpr int flip = std::endian::native == std::endian::little ? 0 : 7;
    for (int byte = 0; 8 * byte < size(); ++byte) {
      if (Words > 4 && bytes[byte ^ flip] == 0) continue;
      const Set& entry = halos_[(256 * byte) + bytes[byte ^ flip]];
#pragma GCC unroll 2
      for (std::size_t lane = 0; lane < Words / 2; ++lane) {
        sum.lanes[lane] |= Lane{entry.words[2 * lane], entry.words[(2 * lane) + 1]};
      }
    }
    return std::bit_cast<Set>(sum);
  }

 private:
  Colouring colours_;
  Set all_;
  std::vector<Set> by_colour_;
  std::vector<Set> halos_;  // For each eight regions, the halos of all their subsets.
};

}  // namespace parproof::kami
