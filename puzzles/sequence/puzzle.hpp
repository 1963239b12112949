#pragma once

#include <functional>
#include <string>

#include "bounds.hpp"
#include "dead_ends.hpp"
#include "drags.hpp"
#include "parproof/position.hpp"

namespace parproof::sequence {

class SequencePuzzle {
 public:
  using State = Pieces;

  struct Move {
    Grip grip;
    /// A step's direction, or a drag's place in the list of its grip.
    std::size_t choice = 0;
    /// A drag's steps, outside searches. Finding them later takes the grip's whole list again.
    std::string route{};
  };

  static constexpr Abilities abilities = {Ability::packed, Ability::reversible, Ability::bounded,
                                          Ability::guided, Ability::failing,    Ability::refuting};

  explicit SequencePuzzle(const Design& design);

  [[nodiscard]] Abilities applicable() const;

  [[nodiscard]] State start() const { return start_; }
  [[nodiscard]] bool solved(const State& state) const {
    return state[0] == goal_[0] && state == goal_;
  }
  void goals(const auto& emit) const { emit(goal_); }

  using Scratch = Drags;
  [[nodiscard]] Drags make_scratch(WorkBudget budget) const {
    return {rules_, steps_, packing_, std::move(budget)};
  }

  void successors(const State& state, const auto& emit) const {
    Drags drags = make_scratch({});
    if (rules_.metric == Metric::steps) {
      successors(state, drags, emit);
    } else if (!solved(state)) {
      for_each_drag(state, drags, true, [&](Move move, const State& next) {
        move.route = drags.route_to(move.choice);
        emit(move, next);
      });
    }
  }

  void predecessors(const State& state, const auto& emit) const {
    Drags drags = make_scratch({});
    predecessors(state, drags, emit);
  }

  void successors(const State& state, Drags& drags, const auto& emit) const {
    if (solved(state)) return;
    if (rules_.metric == Metric::drags) {
      for_each_drag(state, drags, true, emit);
      return;
    }
    const SquareSet empty = steps_.empty_squares(state);
    steps_.for_each_train(state, [&](Grip grip, int length) {
      Steps::forward(state, empty, grip, length, [&](std::size_t direction, const State& next) {
        emit(Move{grip, direction}, next);
      });
    });
  }

  void predecessors(const State& state, Drags& drags, const auto& emit) const {
    if (rules_.metric == Metric::drags) {
      for_each_drag(state, drags, false,
                    [&](const Move& /*move*/, const State& previous) { emit(previous); });
      return;
    }
    const SquareSet empty = steps_.empty_squares(state);
    steps_.for_each_train(state, [&](Grip grip, int length) {
      steps_.backward(state, empty, grip, length, [&](const State& previous) {
        if (!solved(previous)) emit(previous);
      });
    });
  }

  [[nodiscard]] std::size_t key_words() const { return packing_.words(); }
  void pack(const State& state, Word* key) const { packing_.pack(state, key); }
  [[nodiscard]] State unpack(const Word* key) const { return packing_.unpack(key); }

  [[nodiscard]] int lower_bound(const State& state) const { return distance_.lower_bound(state); }
  [[nodiscard]] int estimate(const State& state) const { return distance_.estimate(state); }
  [[nodiscard]] bool failed(const State& state) const { return !has_step(rules_, state); }
  [[nodiscard]] std::string refutation(const State& state) const {
    return why_hopeless(rules_, state);
  }

  /// Goes by the plain rules, so a replay also checks the steps that the search made.
  Step play(State& state, std::string_view text) const;

  [[nodiscard]] std::string move_text(const State& state, const Move& move) const;
  /// A drag has routes without end, so its twins are a pattern.
  [[nodiscard]] std::vector<std::string> twins_of(const State& state, std::string_view text) const;
  [[nodiscard]] std::string state_text(const State& state) const;
  [[nodiscard]] std::string level_text(const State& state) const;
  [[nodiscard]] Picture picture(const State& state) const;
  [[nodiscard]] Briefing briefing() const;

 private:
  /// Takes a `std::function`, since tracing outweighs the call and every search would otherwise
  /// compile its own copy.
  void for_each_drag(const State& state, Drags& drags, bool forward,
                     const std::function<void(Move, const State&)>& emit) const;

  Rules rules_;
  State start_;
  State goal_;
  Steps steps_;
  Packing packing_;
  GoalDistance distance_;
};

}  // namespace parproof::sequence
