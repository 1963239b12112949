#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <vector>

#include "graph.hpp"
#include "parproof/puzzle.hpp"

namespace parproof::kami {

/// A set of colours.
using ColourSet = std::uint64_t;

/// A set of regions, one bit each. It is held in vectors, since compilers do not find those
/// instructions by themselves, and to mix them with others stalls the processor.
template <std::size_t Words>
struct RegionSet {
  static_assert(Words % 2 == 0);
  using Lane [[gnu::vector_size(2 * sizeof(Word))]] = Word;

  Lane lanes[Words / 2]{};  // NOLINT(modernize-avoid-c-arrays): a template would lose the type.

  [[nodiscard]] Word word(std::size_t index) const { return lanes[index / 2][index % 2]; }
  void set_word(std::size_t index, Word bits) { lanes[index / 2][index % 2] = bits; }

  static RegionSet of(int region) {
    RegionSet set;
    set.add(region);
    return set;
  }

  static RegionSet load(const Word* from) {
    return each_lane([&](std::size_t index) {
      Lane lane;
      std::memcpy(&lane, from + (2 * index), sizeof(Lane));
      return lane;
    });
  }
  void store(Word* to) const { std::memcpy(to, &lanes, sizeof(lanes)); }

  void add(int region) { set_word(region / 64, word(region / 64) | (Word{1} << (region % 64))); }
  [[nodiscard]] bool has(int region) const {
    return ((word(region / 64) >> (region % 64)) & 1) != 0;
  }

  [[nodiscard]] bool empty() const {
    Lane any{};
#pragma GCC unroll 4
    for (const Lane lane : lanes) any |= lane;
    return (any[0] | any[1]) == 0;
  }

  [[nodiscard]] int size() const {
    int count = 0;
#pragma GCC unroll 4
    for (const Lane lane : lanes) count += std::popcount(lane[0]) + std::popcount(lane[1]);
    return count;
  }

  /// For a set that is not empty.
  [[nodiscard]] int first() const {
    std::size_t index = 0;
    while (index + 1 < Words && word(index) == 0) ++index;
    return static_cast<int>(64 * index) + std::countr_zero(word(index));
  }

  /// Whether `test(region)` holds for some region.
  template <class Test>
  [[nodiscard]] bool any_of(const Test& test) const {
    for (std::size_t index = 0; index < Words; ++index) {
      for (Word rest = word(index); rest != 0; rest &= rest - 1) {
        if (test(static_cast<int>(64 * index) + std::countr_zero(rest))) return true;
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

  bool operator==(const RegionSet& other) const {
    return each_lane([&](std::size_t lane) { return lanes[lane] ^ other.lanes[lane]; }).empty();
  }

  RegionSet operator|(const RegionSet& other) const {
    return each_lane([&](std::size_t lane) { return lanes[lane] | other.lanes[lane]; });
  }
  RegionSet operator&(const RegionSet& other) const {
    return each_lane([&](std::size_t lane) { return lanes[lane] & other.lanes[lane]; });
  }
  RegionSet operator-(const RegionSet& other) const {
    return each_lane([&](std::size_t lane) { return lanes[lane] & ~other.lanes[lane]; });
  }
  RegionSet& operator|=(const RegionSet& other) { return *this = *this | other; }
  RegionSet& operator-=(const RegionSet& other) { return *this = *this - other; }

 private:
  template <class Make>
  static RegionSet each_lane(const Make& make) {
    RegionSet set;
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < Words / 2; ++lane) set.lanes[lane] = make(lane);
    return set;
  }
};

/// A graph of regions as bit sets.
template <std::size_t Words>
class Quilt {
 public:
  using Set = RegionSet<Words>;

  Quilt(const Graph& graph, int colour_count)
      : colours_(graph.colours),
        by_colour_(colour_count),
        halos_(((graph.size() + 63) / 64) * 8 * 256) {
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
    Set sum;
    const Set* table = halos_.data();
#pragma GCC unroll 4
    for (std::size_t index = 0; index < Words; ++index, table += 8 * 256) {
      const Word word = set.word(index);
      if (word == 0) continue;
#pragma GCC unroll 8
      for (int byte = 0; byte < 8; ++byte)
        sum |= table[(256 * byte) + ((word >> (8 * byte)) & 255)];
    }
    return sum;
  }

 private:
  Colouring colours_;
  Set all_;
  std::vector<Set> by_colour_;
  std::vector<Set> halos_;  // For each eight regions, the halos of all their subsets.
};

}  // namespace parproof::kami
