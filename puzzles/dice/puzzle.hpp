#pragma once

#include <cstring>
#include <memory>
#include <utility>

#include "bounds.hpp"
#include "drawing.hpp"
#include "level_file.hpp"
#include "notation.hpp"
#include "parproof/position.hpp"
#include "symmetries.hpp"
#include "turns.hpp"

namespace parproof::dice {

constexpr Abilities dice_abilities = {Ability::packed,    Ability::undoable, Ability::reversible,
                                      Ability::bounded,   Ability::guided,   Ability::refuting,
                                      Ability::permuting, Ability::symmetric};

/// A level whose boards fit `LaneCount` lanes.
template <class Lane, std::size_t LaneCount>
class DicePuzzle {
 public:
  using State = std::array<Lane, LaneCount>;
  using Move = Swipe;
  static constexpr Abilities abilities = dice_abilities;

  explicit DicePuzzle(Design design)
      : design_(std::move(design)),
        layout_(design_),
        turns_(design_, layout_),
        distance_(design_),
        goal_(from_cells(design_.goal)) {}

  [[nodiscard]] Abilities applicable() const {
    return turns_.fixed() ? abilities : abilities.without(Ability::permuting);
  }

  [[nodiscard]] State start() const { return from_cells(design_.start); }
  [[nodiscard]] bool solved(const State& state) const { return state == goal_; }
  void goals(const auto& emit) const { emit(goal_); }

  void successors(const State& state, const auto& emit) const {
    if (turns_.only_slides()) {
      successors_with<2>(state, emit);
    } else {
      successors_with<Turn<Lane>::most_shifts>(state, emit);
    }
  }

  static constexpr std::size_t key_words() { return sizeof(State) / sizeof(Word); }

  static void pack(const State& state, Word* key) {
    const auto words = std::bit_cast<std::array<Word, key_words()>>(state);
    for (std::size_t word = 0; word < key_words(); ++word) key[word] = words[word];
  }

  static State unpack(const Word* key) {
    std::array<Word, key_words()> words;
    std::copy_n(key, key_words(), words.begin());
    return std::bit_cast<State>(words);
  }

  [[nodiscard]] int lower_bound(const State& state) const {
    return distance_.lower_bound(layout_, state.data());
  }
  [[nodiscard]] int estimate(const State& state) const {
    return distance_.estimate(layout_, state.data());
  }
  [[nodiscard]] std::string refutation(const State& state) const {
    return cell_mismatch(design_, cells(state));
  }

  [[nodiscard]] Symmetries symmetries() const {
    return symmetries_of(design_, layout_.cell_layout());
  }

  [[nodiscard]] Permutations permutations() const { return permutations_of(design_); }
  [[nodiscard]] Cells cells(const State& state) const { return layout_.unpack(state.data()); }

  [[nodiscard]] State from_cells(const Cells& board) const {
    State state{};
    layout_.pack(board, state.data());
    return state;
  }

  /// Goes by the cell-by-cell rules, so a replay also checks the masks that the search used.
  Step play(State& state, std::string_view text) const {
    const Swipe swipe = parse_swipe(design_.rules, text);
    const Cells board = cells(state);
    state = from_cells(after_swipe(design_, board, swipe));
    return {.move = swipe_text(swipe), .slides = slides_of(design_, board, swipe)};
  }

  static std::string move_text(const State& /*state*/, Swipe swipe) { return swipe_text(swipe); }

  [[nodiscard]] std::vector<std::string> twins_of(const State& state, std::string_view text) const {
    if (turns_.fixed()) return {};
    return twin_swipes(design_, cells(state), parse_swipe(design_.rules, text));
  }

  [[nodiscard]] std::string state_text(const State& state) const {
    return board_text(design_, cells(state));
  }
  [[nodiscard]] std::string level_text(const State& state) const {
    return write_level(design_, cells(state));
  }
  [[nodiscard]] Picture picture(const State& state) const { return draw(design_, cells(state)); }
  [[nodiscard]] Briefing briefing() const { return brief(design_); }

 private:
  /// Takes the board by value, so that it stays in registers while successors are written.
  template <int Shifts>
  void successors_with(const State state, const auto& emit) const {
    const auto make = [&](const Turn<Lane>& turn, Swipe swipe) {
      State next;
      for (std::size_t lane = 0; lane < LaneCount; ++lane) {
        next[lane] = turn.template applied_to<Shifts>(state[lane]);
      }
      emit(swipe, next);
    };
    if (turns_.fixed()) {
      for (const Turn<Lane>& turn : turns_.all()) make(turn, turn.swipe);
      return;
    }
    typename TurnTable<Lane>::Choice choice;
    const std::size_t count = turns_.choose(layout_, State(state).data(), choice);
    for (const auto& [turn, line] : std::span(choice.data(), count)) {
      make(*turn, {turn->swipe.axis, static_cast<std::uint8_t>(line), turn->swipe.reversed});
    }
  }

  Design design_;
  PlaneLayout<Lane> layout_;
  TurnTable<Lane> turns_;
  GoalDistance<Lane> distance_;
  State goal_;
};

/// The start of a level, in the narrowest form that holds its boards.
std::unique_ptr<Position> start_of(const Design& design);

}  // namespace parproof::dice
