#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "parproof/position.hpp"

namespace parproof::pancakes {

constexpr int most_pancakes = 127;

struct Design {
  /// From the top. The goal is 0, 1, 2 and so on.
  Cells stack;
  /// What the file calls the smallest: 0 or 1.
  int first_number = 0;
  /// A flip costs one more than the number of the lowest pancake that it turns.
  bool heavy = false;
  /// The gaps beside so many of the smallest pancakes are not counted.
  int ignored = 0;
};

/// A gap is a pair of neighbours, the plate included, that are not neighbours in the goal. A flip
/// parts one pair only, and if it is heavy it costs more than the smaller number of that pair. So
/// the charges of the gaps are a consistent bound.
class PancakePuzzle {
 public:
  struct State {
    /// Below the stack lies the plate, whose number is the next.
    std::array<std::uint8_t, most_pancakes + 1> stack{};
    int gaps = 0;

    bool operator==(const State& other) const { return stack == other.stack; }
  };

  /// How many are flipped.
  using Move = int;

  static constexpr Abilities abilities = {Ability::packed,  Ability::undoable, Ability::reversible,
                                          Ability::bounded, Ability::refuting, Ability::in_place,
                                          Ability::costed,  Ability::two_ended};

  explicit PancakePuzzle(Design design);

  [[nodiscard]] Abilities applicable() const {
    return design_.heavy ? abilities : abilities.without(Ability::costed);
  }

  [[nodiscard]] State start() const { return state_of(design_.stack); }
  [[nodiscard]] bool solved(const State& state) const { return state == goal_; }
  void goals(const auto& emit) const { emit(goal_); }

  void moves(const State& /*state*/, const auto& emit) const {
    for (Move count = 2; count <= size_; ++count) emit(count);
  }

  /// Returns the bound before.
  int apply(State& state, Move count) const {
    const int before = std::exchange(state.gaps, bound_after(state, count));
    undo(state, count, state.gaps);
    return before;
  }

  static void undo(State& state, Move count, int gaps) {
    std::reverse(state.stack.begin(), state.stack.begin() + count);
    state.gaps = gaps;
  }

  static bool undoes(Move last, Move count) { return last == count; }

  void successors(const State& state, const auto& emit) const {
    moves(state, [&](Move count) {
      State next = state;
      apply(next, count);
      emit(count, next);
    });
  }

  void predecessors(const State& state, const auto& emit) const {
    successors(state,
               [&](Move count, const State& previous) { emit(previous, cost(previous, count)); });
  }

  [[nodiscard]] int cost(const State& state, Move count) const {
    return design_.heavy ? state.stack[count - 1] + 1 : 1;
  }

  static int lower_bound(const State& state) { return state.gaps; }

  [[nodiscard]] int bound_after(const State& state, Move count) const {
    const auto& onto = charges_[state.stack[count]];
    return state.gaps - onto[state.stack[count - 1]] + onto[state.stack[0]];
  }

  /// From the start, each of its pairs that a state lacks must have been parted.
  [[nodiscard]] auto end_bounds(const State& start) const {
    return
        [this, start](const State& state) { return EndBounds{state.gaps, parted(start, state)}; };
  }

  /// Every stack can be sorted.
  static std::string refutation(const State& /*state*/) { return {}; }

  [[nodiscard]] std::size_t key_words() const { return ((size_ - 1) / (64 / bits_)) + 1; }
  void pack(const State& state, Word* key) const;
  [[nodiscard]] State unpack(const Word* key) const;
  [[nodiscard]] Cells cells(const State& state) const {
    return {state.stack.begin(), state.stack.begin() + size_};
  }

  Step play(State& state, std::string_view text) const;
  static std::string move_text(const State& /*state*/, Move count) { return std::to_string(count); }
  [[nodiscard]] std::string state_text(const State& state) const;
  [[nodiscard]] std::string level_text(const State& state) const;
  [[nodiscard]] Picture picture(const State& state) const;
  [[nodiscard]] Briefing briefing() const;

 private:
  [[nodiscard]] int charge_for(int one, int other) const;
  [[nodiscard]] int parted(const State& from, const State& to) const;
  [[nodiscard]] State state_of(const Cells& stack) const;
  void finish(State& state) const;

  Design design_;
  int size_;
  int bits_;
  std::vector<std::array<std::uint8_t, most_pancakes + 1>>
      charges_;  // 0 for a pair that is no gap.
  State goal_;
};

}  // namespace parproof::pancakes
