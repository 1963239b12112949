#pragma once

#include <absl/container/inlined_vector.h>

#include "estimate.hpp"
#include "goal_bounds.hpp"
#include "parproof/position.hpp"
#include "turn.hpp"

namespace parproof::puzzlescript {

/// A level for the engine. A state is its own key.
class ScriptPuzzle {
 public:
  using State = absl::InlinedVector<Word, 32>;
  using Move = Movement;

  static constexpr Abilities abilities = {Ability::packed,    Ability::bounded,
                                          Ability::guided,    Ability::refuting,
                                          Ability::deadlocks, Ability::incomplete};

  struct Scratch {
    std::unique_ptr<TurnRunner> turns;
    State next;
  };

  ScriptPuzzle(std::shared_ptr<const Game> game, const Layout& layout, const Settings& settings);

  [[nodiscard]] Abilities applicable() const;
  [[nodiscard]] const State& start() const { return start_; }
  [[nodiscard]] static bool solved(const State& state) { return (state[0] & KeyFormat::won) != 0; }

  [[nodiscard]] Scratch make_scratch(WorkBudget budget) const {
    return {std::make_unique<TurnRunner>(*stage_, std::move(budget)), start_};
  }

  /// Leaves out the moves that change nothing, and those that draw a random number. So a solution
  /// holds whatever the draws.
  void successors(const State& state, Scratch& scratch, const auto& emit) const {
    if (solved(state) || !is_searchable_) return;
    scratch.turns->load(state.data());
    for (const Move key : keys_) {
      if (scratch.turns->move(key, scratch.next.data()) && scratch.next != state)
        emit(key, scratch.next);
    }
  }

  void live_successors(const State& state, Scratch& scratch, const auto& emit) const {
    successors(state, scratch, [&](Move key, const State& next) {
      if (solved(next) || !bounds_.is_dead_end(next.data())) emit(key, next);
    });
  }

  /// Ends with the moves that draw, for a player.
  void successors(const State& state, const auto& emit) const {
    for (const auto& [key, next] : moves_from(state)) emit(key, next);
  }

  [[nodiscard]] std::size_t key_words() const { return start_.size(); }
  static void pack(const State& state, Word* key) { std::ranges::copy(state, key); }
  [[nodiscard]] State unpack(const Word* key) const { return {key, key + key_words()}; }

  [[nodiscard]] int lower_bound(const State& state) const {
    return solved(state) ? 0 : bounds_.moves_left(state.data());
  }
  [[nodiscard]] int estimate(const State& state) const {
    return solved(state) ? 0 : estimate_(state.data());
  }
  [[nodiscard]] std::string refutation(const State& state) const;
  [[nodiscard]] std::string caveat() const { return caveat_; }

  Step play(State& state, std::string_view text) const;
  [[nodiscard]] static std::string move_text(const State& state, Move move);
  [[nodiscard]] std::string state_text(const State& state) const;
  [[nodiscard]] std::string level_text(const State& state) const;
  [[nodiscard]] Picture picture(const State& state) const;
  [[nodiscard]] Briefing briefing() const;

 private:
  void run_start();
  /// Throws `IllegalMove`.
  State after(const State& state, Move input, TurnRunner& turns) const;
  [[nodiscard]] std::vector<std::pair<Move, State>> moves_from(const State& state) const;

  std::shared_ptr<const Stage> stage_;
  GoalBounds bounds_;
  GoalEstimate estimate_;
  std::uint64_t seed_;
  bool wants_distances_;
  State start_;
  /// Those that can make a difference.
  std::vector<Move> keys_;
  std::string caveat_;
  /// False if the start never gives the player control.
  bool is_playable_ = true;
  /// False also if the start depends on draws.
  bool is_searchable_ = true;
};

}  // namespace parproof::puzzlescript
