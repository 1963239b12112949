#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "bounds.hpp"
#include "parproof/position.hpp"
#include "turns.hpp"

namespace parproof::snakes {

/// A move is one turn's luck, so the shortest solution is the luckiest game.
class SnakesPuzzle {
 public:
  using State = Tokens;
  using Move = Turn;

  static constexpr Abilities abilities = {Ability::packed, Ability::bounded, Ability::refuting,
                                          Ability::chance, Ability::stochastic};

  explicit SnakesPuzzle(Design design) : design_(std::move(design)) {}

  [[nodiscard]] State start() const { return design_.tokens; }
  [[nodiscard]] bool solved(const State& state) const { return rules().over(state); }

  void successors(const State& state, const auto& emit) const {
    if (!solved(state)) for_each_turn(rules(), state, emit);
  }

  /// The player in the lowest two bits, then each square, so that a key grows as a token advances.
  [[nodiscard]] static std::size_t key_words() { return 1; }

  static void pack(const State& state, Word* key) {
    *key = state.player;
    for (int player = 0; player < most_players; ++player)
      *key |= static_cast<Word>(state.squares[player]) << (2 + (player * square_bits));
  }

  [[nodiscard]] static State unpack(const Word* key) {
    State state{.player = static_cast<int>(*key & 3)};
    for (int player = 0; player < most_players; ++player) {
      state.squares[player] =
          static_cast<int>((*key >> (2 + (player * square_bits))) & ((1U << square_bits) - 1));
    }
    return state;
  }

  [[nodiscard]] int lower_bound(const State& state) const;
  [[nodiscard]] std::string refutation(const State& state) const;

  /// The only choice is to roll.
  void choices(const State& state, const auto& emit) const {
    if (!solved(state)) emit(Move{}, 0);
  }

  /// Throws dice as a player would, and so is a check on the probabilities.
  int sample(State& state, const Move& move, Random& random) const;

  [[nodiscard]] static double probability(const State& /*state*/, const Move& move) {
    return move.chance;
  }

  [[nodiscard]] static Standing standing(const State& state) {
    return {state.player, state.squares[state.player]};
  }

  Step play(State& state, std::string_view text) const;

  [[nodiscard]] static std::string move_text(const State& state, const Move& move);
  /// Where sixes can reach one square in several ways, those turns are given as a pattern.
  [[nodiscard]] std::vector<std::string> twins_of(const State& state, std::string_view text) const;
  [[nodiscard]] std::string state_text(const State& state) const;
  [[nodiscard]] std::string level_text(const State& state) const;
  [[nodiscard]] Picture picture(const State& state) const;
  [[nodiscard]] Briefing briefing() const;

 private:
  static constexpr int square_bits = 14;
  static_assert(most_squares < 1 << square_bits && most_players <= 4);

  /// Made on first use, since the odds do not need it.
  struct LazyBound {
    std::once_flag made;
    std::optional<LuckiestFinish> table;
  };

  [[nodiscard]] const Rules& rules() const { return design_.rules; }
  [[nodiscard]] const LuckiestFinish& luckiest() const;

  Design design_;
  std::unique_ptr<LazyBound> bound_ = std::make_unique<LazyBound>();
};

}  // namespace parproof::snakes
