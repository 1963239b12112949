#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mover.hpp"
#include "parproof/position.hpp"

namespace parproof::sokoban {

/// A move of the search is a push, with the shortest walk before it. Every metric has a best
/// solution of such moves, since a longer walk to the same push costs no less in any.
class SokobanPuzzle {
 public:
  using State = Layout;
  using Move = Push;
  using Scratch = Mover;

  static constexpr Abilities abilities = {
      Ability::packed,    Ability::reversible, Ability::bounded,   Ability::guided,
      Ability::refuting,  Ability::costed,     Ability::two_costs, Ability::compound,
      Ability::two_ended, Ability::deadlocks};

  SokobanPuzzle(std::shared_ptr<const Board> board, Metric metric);

  [[nodiscard]] Abilities applicable() const;
  [[nodiscard]] bool counts_moves() const { return metric_ == Metric::moves; }

  [[nodiscard]] State start() const;
  [[nodiscard]] bool solved(const State& state) const {
    return state.boxes == board_->goals() && !board_->has_strays();
  }

  void goals(const auto& emit) const {
    for (const State& goal : solved_states()) emit(goal);
  }

  [[nodiscard]] Mover make_scratch(WorkBudget budget) const {
    return {*board_, metric_ == Metric::pushes, std::move(budget)};
  }

  void successors(const State& state, const auto& emit) const {
    Mover mover = make_scratch({});
    successors(state, mover, emit);
  }

  static void successors(const State& state, Mover& mover, const auto& emit) {
    for (const auto& [push, next] : mover.pushes(state)) emit(push, next);
  }

  void live_successors(const State& state, Mover& mover, const auto& emit) const {
    for (const auto& [push, next] : mover.pushes(state, &to_goals_)) emit(push, next);
  }

  void predecessors(const State& state, const auto& emit) const {
    Mover mover = make_scratch({});
    predecessors(state, mover, emit);
  }

  static void predecessors(const State& state, Mover& mover, const auto& emit) {
    for (const auto& [pull, previous] : mover.pulls(state)) emit(previous, 1);
  }

  [[nodiscard]] MoveCost cost(const State& /*state*/, const Push& push) const {
    return cost_of(push.walk + 1, 1);
  }

  /// The anchor and then the boxes, so many bits each, with none across two words.
  [[nodiscard]] std::size_t key_words() const { return key_words_; }
  void pack(const State& state, Word* key) const;
  [[nodiscard]] State unpack(const Word* key) const;

  /// A push is a move too, so this holds in every metric.
  [[nodiscard]] int lower_bound(const State& state) const { return to_goals_.bound(state.boxes); }
  [[nodiscard]] int estimate(const State& state) const { return lower_bound(state); }

  [[nodiscard]] auto end_bounds(const State& start) const {
    return [this, from_start = Assignment(*board_, start.boxes, Assignment::Role::starts)](
               const State& state) {
      return EndBounds{lower_bound(state), from_start.bound(state.boxes)};
    };
  }

  [[nodiscard]] std::string refutation(const State& state) const;

  /// Goes square by square, so a replay also checks the pushes that the search made.
  Step play(State& state, std::string_view text) const;

  [[nodiscard]] std::vector<std::string> player_moves(const State& state) const;
  [[nodiscard]] std::vector<std::string> moves_of(const State& state, const Push& push) const;
  static std::string move_text(const State& state, const Push& push);
  [[nodiscard]] std::string state_text(const State& state) const {
    return board_->text(state, '/');
  }
  [[nodiscard]] std::string level_text(const State& state) const;
  [[nodiscard]] Picture picture(const State& state) const;
  [[nodiscard]] static Briefing briefing();

 private:
  [[nodiscard]] MoveCost cost_of(int moves, int pushes) const {
    return metric_ == Metric::moves || metric_ == Metric::moves_then_pushes
               ? MoveCost{moves, pushes}
               : MoveCost{pushes, moves};
  }

  [[nodiscard]] std::vector<State> solved_states() const;

  /// Why the pusher cannot step that way; empty if it can.
  [[nodiscard]] std::string_view obstacle(const State& state, int direction) const;

  std::shared_ptr<const Board> board_;
  Metric metric_;
  Assignment to_goals_;
  int square_bits_;
  std::size_t key_words_;
};

}  // namespace parproof::sokoban
