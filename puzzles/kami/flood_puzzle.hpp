#pragma once

#include <algorithm>
#include <climits>

#include "flood_rules.hpp"
#include "playing.hpp"
#include "puzzle.hpp"

namespace parproof::kami {

/// A Flood-It level whose regions fit `Words` words.
template <std::size_t Words>
class FloodPuzzle : public Playing<FloodPuzzle<Words>> {
  using Set = RegionSet<Words>;
  using Playing<FloodPuzzle>::design_;

 public:
  /// Unless the board must end in a given colour, the flood's own colour changes nothing that can
  /// follow, and floods that differ only in it are one state.
  struct State {
    Set flood;
    int colour;
    bool colour_counts;

    bool operator==(const State& other) const {
      return flood == other.flood && (!colour_counts || colour == other.colour);
    }
  };
  struct Move {
    int colour;
    /// The colours that touched the flood only after this move, or in more places than before.
    ColourSet opened;
  };
  static constexpr Abilities abilities = flood_abilities;

  explicit FloodPuzzle(std::shared_ptr<const Design> design)
      : Playing<FloodPuzzle>(std::move(design)),
        origin_(design_->regions.group_of[design_->origin]),
        quilt_(design_->regions.graph, design_->colour_count()),
        last_colour_(design_->target) {
    const Graph& graph = design_->regions.graph;
    for (const int region : region_at(graph, Colouring(graph.size(), 0), origin_))
      island_.add(region);
    // Other islands cannot be painted, so they choose the last colour.
    ColourSet wanted = quilt_.colours_in(quilt_.all() - island_);
    if (last_colour_) wanted |= ColourSet{1} << *last_colour_;
    if (wanted != 0) last_colour_ = std::countr_zero(wanted);
    solvable_ = std::popcount(wanted) <= 1;
  }

  [[nodiscard]] Abilities applicable() const {
    return last_colour_ ? abilities.without(Ability::pruned) : abilities;
  }

  [[nodiscard]] bool solved(const State& state) const {
    return solvable_ && state.flood == island_ &&
           last_colour_.value_or(state.colour) == state.colour;
  }

  [[nodiscard]] std::string refutation(const State& /*state*/) const {
    return solvable_
               ? ""
               : "the flood cannot reach other islands, and they are not all in the last colour";
  }

  void successors(const State& state, const auto& emit) const {
    const Set halo = halo_of(state.flood);
    for (int colour = 0; colour < quilt_.colour_count(); ++colour) {
      const Set taken = (halo - state.flood) & quilt_.with_colour(colour);
      if (last_colour_ ? colour == state.colour : taken.empty()) continue;
      emit(Move{colour, opened_by(taken, halo)},
           State{state.flood | taken, colour, state.colour_counts});
    }
  }

  /// If the last move brought no more of a colour within reach, that colour floods the same when
  /// played before it, and the last move then floods no less. So some shortest solution makes
  /// every such pair in the order of the colours, namely the one that comes first in that order.
  static bool skips(const State& /*state*/, Move last, Move move) {
    return move.colour < last.colour && ((last.opened >> move.colour) & 1) == 0;
  }

  [[nodiscard]] std::size_t key_words() const { return set_words() + (last_colour_ ? 1 : 0); }

  void pack(const State& state, Word* key) const {
    for (std::size_t word = 0; word < set_words(); ++word) key[word] = state.flood.word(word);
    if (last_colour_) key[set_words()] = state.colour;
  }

  /// Where the key has no colour, the flood gets one that does not touch it.
  [[nodiscard, gnu::noinline]] State unpack(const Word* key) const {
    State state{{}, 0, last_colour_.has_value()};
    for (std::size_t word = 0; word < set_words(); ++word) state.flood.set_word(word, key[word]);
    state.colour = last_colour_ ? static_cast<int>(key[set_words()])
                                : std::countr_one(opened_by(state.flood, state.flood));
    return state;
  }

  [[nodiscard]] int lower_bound(const State& state) const { return bound_of(state).moves; }
  [[nodiscard]] int estimate(const State& state) const { return bound_of(state).dryness; }

  [[nodiscard]] Covers covers(const State& state) const {
    return flood_covers(*design_, colours_of(state), last_colour_, this->key_painter());
  }

  [[nodiscard]] std::string move_text(const State& /*state*/, Move move) const {
    return paint_text(*design_, design_->origin, move.colour);
  }

  [[nodiscard, gnu::noinline]] Colouring colours_of(const State& state) const {
    Colouring colours = design_->regions.graph.colours;
    for (int region = 0; region < quilt_.size(); ++region) {
      if (state.flood.has(region)) colours[region] = static_cast<std::int8_t>(state.colour);
    }
    return colours;
  }

  [[nodiscard, gnu::noinline]] State state_of(const Colouring& colours) const {
    State state{{}, colours[origin_], last_colour_.has_value()};
    for (const int region : region_at(design_->regions.graph, colours, origin_))
      state.flood.add(region);
    return state;
  }

 private:
  [[nodiscard]] std::size_t set_words() const { return (quilt_.size() + 63) / 64; }

  [[nodiscard, gnu::noinline]] Set halo_of(const Set& set) const { return quilt_.halo(set); }

  [[nodiscard, gnu::noinline]] ColourSet opened_by(const Set& taken, const Set& halo) const {
    return quilt_.colours_in(halo_of(taken) - halo);
  }

  [[nodiscard, gnu::noinline]] FloodBound bound_of(const State& state) const {
    const Set done = state.flood | (quilt_.all() - island_);
    return flood_bound(quilt_, {halo_of(done), quilt_.colours_in(quilt_.all() - done)}, INT_MAX);
  }

  int origin_;
  Quilt<Words> quilt_;
  Set island_;
  std::optional<int> last_colour_;
  bool solvable_ = true;
};

}  // namespace parproof::kami
