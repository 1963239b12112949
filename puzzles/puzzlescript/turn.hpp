#pragma once

#include "rule_runner.hpp"

namespace parproof::puzzlescript {

/// Plays turns and their `again` chains, for one thread. Once its lists have grown it allocates
/// nothing. States are laid out as `Stage::state_words` says.
class TurnRunner {
 public:
  TurnRunner(const Stage& stage, WorkBudget budget);
  TurnRunner(const TurnRunner&) = delete;
  TurnRunner& operator=(const TurnRunner&) = delete;

  /// Makes this the state from which moves are played. At first it is the level as written.
  void load(const Word* state);

  /// Writes the state after a key or a tick, unless its chain never ends.
  [[nodiscard]] bool move(Movement input, Word* state);

  /// The same for the rules that run at the start of a level.
  [[nodiscard]] bool start(Word* state);

  /// Whether the last move or start drew a random number.
  [[nodiscard]] bool has_drawn() const { return board_.has_drawn; }

  /// Without this, a move is given up after a turn that draws.
  void allow_draws(std::uint64_t seed);

  void allow_work(std::int64_t work) { board_.meter.allow(work); }

  /// Of the state that was loaded.
  [[nodiscard]] bool meets_conditions();

 private:
  enum class Turn : std::uint8_t { key, again, start, restart };
  enum class Next : std::uint8_t { rest, again, won };

  [[nodiscard]] std::span<Word> objects() {
    return std::span(board_.words).subspan(stage_.planes.first_varying(), loaded_.size());
  }

  void begin();
  bool finish(Next next, Word* state);
  Next turn(Movement input, Turn kind);
  Next rewind(Turn kind);
  void run_ordinary_rules(Movement input);
  void restore(std::span<const Word> objects);
  [[nodiscard]] bool is_player_stuck() const;
  [[nodiscard]] bool conditions_hold() const;
  void encode(Word* key);

  const Stage& stage_;
  Board board_;
  RuleRunner rules_;
  bool may_draw_ = false;
  /// The loaded state, its objects that vary, and their summary.
  std::vector<Word> state_;
  std::vector<Word> loaded_;
  Presence loaded_presence_;
  /// The objects before the turn in hand: `loaded_`, or in a chain `earlier_`.
  std::span<const Word> before_;
  std::vector<Word> earlier_;
  std::vector<Word> checkpoint_;
  /// The objects and checkpoint that a chain must not come back to.
  std::vector<Word> landmark_;
  std::vector<Word> landmark_checkpoint_;
  /// Whether a move was left half made, by an exception.
  bool is_dirty_ = false;
};

}  // namespace parproof::puzzlescript
