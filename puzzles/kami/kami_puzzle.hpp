#pragma once

#include <algorithm>
#include <climits>
#include <utility>

#include "playing.hpp"
#include "puzzle.hpp"
#include "quilt.hpp"

namespace parproof::kami {

/// A Kami level whose regions fit `Words` words.
template <std::size_t Words>
class KamiPuzzle : public Playing<KamiPuzzle<Words>> {
  using Set = RegionSet<Words>;
  using Playing<KamiPuzzle>::design_;

 public:
  /// Plane n holds the level's regions whose present colour has bit n set.
  using State = std::array<Set, std::bit_width(unsigned{most_colours - 1})>;
  struct Move {
    /// The first of the level's regions in the one that is painted.
    int region;
    int colour;
  };
  static constexpr Abilities abilities = kami_abilities;

  explicit KamiPuzzle(std::shared_ptr<const Design> design)
      : Playing<KamiPuzzle>(std::move(design)),
        quilt_(design_->regions.graph, design_->colour_count()),
        planes_(std::max(1, static_cast<int>(std::bit_width(design_->palette.size() - 1)))) {
    for (Set rest = quilt_.all(); !rest.empty(); rest -= islands_.back()) {
      islands_.push_back(connected(rest.first(), rest));
    }
  }

  [[nodiscard]] bool solved(const State& state) const {
    return with_colour(state, design_->target.value_or(colour_at(state, 0))) == quilt_.all();
  }

  void successors(const State& state, const auto& emit) const {
    for (Set rest = quilt_.all(); !rest.empty();) {
      const int first = rest.first();
      const Set region = merged_with(state, first);
      rest -= region;
      const int own_colour = colour_at(state, first);
      State next = state;
      for (int colour = 0; colour < quilt_.colour_count(); ++colour) {
        if (colour == own_colour) continue;
        paint(next, region, colour);
        emit(Move{first, colour}, std::as_const(next));
      }
    }
  }

  /// Two moves commute when the second neither paints nor touches what the first has merged: in
  /// either order they paint the same two regions. So some shortest solution makes every such
  /// pair in the order of the regions, namely the one that comes first in that order.
  [[nodiscard, gnu::noinline]] bool skips(const State& state, Move last, Move move) const {
    return move.region < last.region &&
           (quilt_.halo(merged_with(state, last.region)) & merged_with(state, move.region)).empty();
  }

  /// The bits of the planes, end to end.
  [[nodiscard]] std::size_t key_words() const { return ((planes_ * quilt_.size()) + 63) / 64; }

  [[gnu::noinline]] void pack(const State& state, Word* key) const {
    Word pending = 0;
    for_each_key_word([&](int plane, int word, int place, int shift, bool straddles) {
      key[place] = pending = (shift != 0 ? pending : 0) | (state[plane].word(word) << shift);
      if (straddles) key[place + 1] = pending = state[plane].word(word) >> (64 - shift);
    });
  }

  [[nodiscard, gnu::noinline]] State unpack(const Word* key) const {
    State state{};
    for_each_key_word([&](int plane, int word, int place, int shift, bool straddles) {
      const Word bits = (key[place] >> shift) | (straddles ? key[place + 1] << (64 - shift) : 0);
      state[plane].set_word(word, bits & quilt_.all().word(word));
    });
    return state;
  }

  /// Islands do not affect each other once the last colour is chosen, so their bounds add up.
  /// A move takes at most one colour off an island, and only one that is down to one region.
  [[nodiscard, gnu::noinline]] int lower_bound(const State& state) const {
    std::array<int, most_colours> totals{};
    for (const Set& island : islands_) {
      ColourSet present = 0;
      bool has_lone_region = false;
      for (int colour = 0; colour < quilt_.colour_count(); ++colour) {
        const Set regions = with_colour(state, colour) & island;
        if (regions.empty()) continue;
        present |= ColourSet{1} << colour;
        has_lone_region = has_lone_region || connected(regions.first(), regions) == regions;
      }
      const int least =
          std::max(std::popcount(present) - (has_lone_region ? 1 : 0), radius(state, island));
      for (int colour = 0; colour < quilt_.colour_count(); ++colour) {
        totals[colour] += std::max(least, std::popcount(present & ~(ColourSet{1} << colour)));
      }
    }
    if (design_->target) return totals[*design_->target];
    return *std::min_element(totals.begin(), totals.begin() + quilt_.colour_count());
  }

  /// The regions outside the largest merged one, and then the number of merged regions.
  [[nodiscard, gnu::noinline]] int estimate(const State& state) const {
    int count = 0;
    int largest = 0;
    for (Set rest = quilt_.all(); !rest.empty(); ++count) {
      const Set region = merged_with(state, rest.first());
      largest = std::max(largest, region.size());
      rest -= region;
    }
    return quilt_.size() - largest + count;
  }

  [[nodiscard]] Covers covers(const State& state) const {
    return kami_covers(*design_, colours_of(state), this->key_painter());
  }

  [[nodiscard]] std::string move_text(const State& /*state*/, Move move) const {
    return paint_text(*design_, design_->regions.first_node[move.region], move.colour);
  }

  [[nodiscard]] std::vector<std::string> twins_of(const State& state, std::string_view text) const {
    return twin_paints(*design_, colours_of(state), text);
  }

  [[nodiscard, gnu::noinline]] Colouring colours_of(const State& state) const {
    Colouring colours(quilt_.size());
    for (int region = 0; region < quilt_.size(); ++region) {
      colours[region] = static_cast<std::int8_t>(colour_at(state, region));
    }
    return colours;
  }

  [[nodiscard, gnu::noinline]] State state_of(const Colouring& colours) const {
    State state{};
    for (int region = 0; region < quilt_.size(); ++region) {
      for (int plane = 0; plane < planes_; ++plane) {
        if (((colours[region] >> plane) & 1) != 0) state[plane].add(region);
      }
    }
    return state;
  }

 private:
  void for_each_key_word(const auto& visit) const {
    for (int plane = 0; plane < planes_; ++plane) {
      for (int first = 0; first < quilt_.size(); first += 64) {
        const int bit = (plane * quilt_.size()) + first;
        visit(plane, first / 64, bit / 64, bit % 64,
              (bit % 64) + std::min(64, quilt_.size() - first) > 64);
      }
    }
  }

  [[nodiscard]] int colour_at(const State& state, int region) const {
    int colour = 0;
    for (int plane = 0; plane < planes_; ++plane) colour |= int{state[plane].has(region)} << plane;
    return colour;
  }

  [[nodiscard, gnu::noinline]] Set with_colour(const State& state, int colour) const {
    Set set = quilt_.all();
    for (int plane = 0; plane < planes_; ++plane) {
      set = ((colour >> plane) & 1) != 0 ? set & state[plane] : set - state[plane];
    }
    return set;
  }

  void paint(State& state, const Set& region, int colour) const {
    for (int plane = 0; plane < planes_; ++plane) {
      state[plane] = ((colour >> plane) & 1) != 0 ? state[plane] | region : state[plane] - region;
    }
  }

  [[nodiscard, gnu::noinline]] Set connected(int region, const Set& within) const {
    for (Set set = Set::of(region);;) {
      const Set wider = quilt_.halo(set) & within;
      if (wider == set) return set;
      set = wider;
    }
  }

  [[nodiscard]] Set merged_with(const State& state, int region) const {
    return connected(region, with_colour(state, colour_at(state, region)));
  }

  /// The radius of an island's graph of merged regions. It is the case of `has_centre`, in
  /// covers.cpp, where the given part is one region.
  [[nodiscard]] int radius(const State& state, const Set& island) const {
    // A merged region goes by its first region, so the graph of them is bit sets again.
    std::array<std::uint16_t, 64 * Words> first_of;
    std::array<Set, 64 * Words> neighbours;
    Set firsts;
    for (Set rest = island; !rest.empty();) {
      const int first = rest.first();
      const Set region = merged_with(state, first);
      region.for_each([&](int member) { first_of[member] = first; });
      ((quilt_.halo(region) & island) - rest).for_each([&](int earlier) {
        neighbours[first].add(first_of[earlier]);
        neighbours[first_of[earlier]].add(first);
      });
      firsts.add(first);
      rest -= region;
    }
    int least = INT_MAX;
    firsts.for_each([&](int centre) {
      int distance = 0;
      Set ring = Set::of(centre);
      for (Set left = firsts - ring; distance < least && !left.empty(); ++distance) {
        Set next;
        ring.for_each([&](int region) { next |= neighbours[region]; });
        ring = next & left;
        left -= ring;
      }
      least = distance;
    });
    return least;
  }

  Quilt<Words> quilt_;
  int planes_;
  std::vector<Set> islands_;
};

}  // namespace parproof::kami
