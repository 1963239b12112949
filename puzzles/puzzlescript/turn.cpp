#include "turn.hpp"

#include "motion.hpp"

namespace parproof::puzzlescript {

TurnRunner::TurnRunner(const Stage& stage, WorkBudget budget)
    : stage_(stage),
      board_(stage, std::move(budget)),
      rules_(stage, board_),
      loaded_(stage.planes.varying_words()),
      earlier_(loaded_),
      checkpoint_(stage.keys.written()),
      landmark_(loaded_) {
  std::ranges::copy(objects(), loaded_.begin());
  while (std::ssize(state_) < stage.state_words())
    state_.insert(state_.end(), checkpoint_.begin(), checkpoint_.end());
  load(std::vector(state_).data());
}

void TurnRunner::load(const Word* state) {
  stage_.keys.follow_key(state_.data(), state, loaded_.data());
  std::copy_n(state, state_.size(), state_.begin());
  loaded_presence_ = {};
  const std::size_t size = stage_.planes.words();
  for (std::size_t plane = 0; plane * size < loaded_.size(); ++plane) {
    Word any = 0;
    for (std::size_t index = 0; index < size; ++index) any |= loaded_[plane * size + index];
    loaded_presence_.objects |= any != 0 ? bit_at(plane) : 0;
  }
}

void TurnRunner::allow_draws(std::uint64_t seed) {
  may_draw_ = true;
  board_.random = Random(seed);
}

bool TurnRunner::meets_conditions() {
  restore(loaded_);
  return conditions_hold();
}

bool TurnRunner::move(Movement input, Word* state) {
  begin();
  return finish(turn(input, Turn::key), state);
}

bool TurnRunner::start(Word* state) {
  begin();
  return finish(stage_.game->runs_rules_on_start ? turn(Movement::tick, Turn::start) : Next::rest,
                state);
}

inline void TurnRunner::begin() {
  if (std::exchange(is_dirty_, true)) {
    drop_movements(stage_, board_);
    board_.marks.clear();
    std::ranges::fill(board_.banned, 0);
  }
  restore(before_ = loaded_);
  board_.present = loaded_presence_;
  board_.has_drawn = false;
  if (stage_.keeps_checkpoint())
    std::copy_n(&state_[checkpoint_.size()], checkpoint_.size(), checkpoint_.begin());
}

/// Runs the chain. Brent's method finds one that repeats, with a single stored board.
bool TurnRunner::finish(Next next, Word* state) {
  constexpr std::uint64_t first_landmark = 8;
  for (std::uint64_t turns = 1; next == Next::again && (may_draw_ || !board_.has_drawn); ++turns) {
    board_.meter.spend(std::ssize(loaded_) + 1);
    if (turns > first_landmark && !board_.has_drawn && std::ranges::equal(objects(), landmark_) &&
        checkpoint_ == landmark_checkpoint_)
      break;
    if (turns >= first_landmark && std::has_single_bit(turns)) {
      std::ranges::copy(objects(), landmark_.begin());
      landmark_checkpoint_ = checkpoint_;
    }
    std::ranges::copy(objects(), earlier_.begin());
    before_ = earlier_;
    next = turn(Movement::tick, Turn::again);
  }
  is_dirty_ = false;
  if (next == Next::again || (board_.has_drawn && !may_draw_)) return false;
  encode(state);
  if (stage_.keeps_checkpoint()) std::ranges::copy(checkpoint_, state + checkpoint_.size());
  if (next == Next::won) state[0] |= KeyFormat::won;
  return true;
}

/// Inlined into each search's loop, this would take minutes to compile.
[[gnu::noinline]] TurnRunner::Next TurnRunner::turn(Movement input, Turn kind) {
  run_ordinary_rules(input);
  if ((board_.commands & cancel) == 0) rules_.run(stage_.program.phases[1], true);
  drop_movements(stage_, board_);
  if (stage_.game->requires_player_movement && input != Movement::tick && is_player_stuck()) {
    restore(before_);
    return Next::rest;
  }
  const auto has = [commands = board_.commands](Command command) {
    return (commands & command) != 0;
  };
  // Closing a message tests the win conditions, even where the turn itself does not.
  if (has(cancel)) {
    restore(before_);
    return has(message) && conditions_hold() ? Next::won : Next::rest;
  }
  if (has(restart) && kind != Turn::restart) return rewind(kind);
  const auto has_changed = [&] { return !std::ranges::equal(objects(), before_); };
  // PuzzleScript tries such a turn first, and does not play it.
  if (kind == Turn::again && !has(win) && !has_changed()) return Next::rest;
  const bool may_win = kind == Turn::key || kind == Turn::again;
  if (may_win && has(win) && !has(message)) return Next::won;
  if ((may_win || has(message)) && conditions_hold()) return Next::won;
  if (has(checkpoint) && stage_.keeps_checkpoint()) encode(checkpoint_.data());
  return has(again) && has_changed() ? Next::again : Next::rest;
}

/// Goes back to the checkpoint.
TurnRunner::Next TurnRunner::rewind(Turn kind) {
  earlier_ = loaded_;
  stage_.keys.follow_key(state_.data(), checkpoint_.data(), earlier_.data());
  restore(before_ = earlier_);
  board_.present.objects = ~Word{0};
  const Next next =
      stage_.game->runs_rules_on_start ? turn(Movement::tick, Turn::restart) : Next::rest;
  return kind != Turn::start && conditions_hold() ? Next::won : next;
}

inline void TurnRunner::run_ordinary_rules(Movement input) {
  for (bool is_retry = false;; is_retry = true) {
    board_.commands = 0;
    if (input != Movement::tick) push_player(stage_, board_, input);
    rules_.run(stage_.program.phases[0], false);
    if (resolve_movements(stage_, board_)) {
      if (is_retry) std::ranges::fill(board_.banned, 0);
      return;
    }
    restore(before_);
  }
}

inline void TurnRunner::restore(std::span<const Word> objects) {
  std::ranges::copy(objects, this->objects().begin());
}

/// Whether there was a player, and every cell that held one still holds some part of one.
bool TurnRunner::is_player_stuck() const {
  const Union& player = stage_.program.player;
  const int first = stage_.planes.first_varying();
  bool had_player = false;
  for (int index = 0; index < stage_.planes.words(); ++index) {
    Word held = player.is_aggregate ? ~Word{0} : 0;
    Word holds = 0;
    for (const int plane : player.planes) {
      const auto place = static_cast<std::size_t>(plane + index - first);
      const Word earlier = place < before_.size() ? before_[place] : board_.words[plane + index];
      held = player.is_aggregate ? held & earlier : held | earlier;
      holds |= board_.words[plane + index];
    }
    if ((held & ~holds) != 0) return false;
    had_player = had_player || held != 0;
  }
  return had_player;
}

bool TurnRunner::conditions_hold() const {
  using enum WinCondition::Quantifier;
  const Word* words = board_.words.data();
  for (const auto& [quantifier, subject, place] : stage_.program.conditions) {
    const Word flip = quantifier == all ? ~Word{0} : 0;
    Word examples = 0;
    for (int index = 0; index < stage_.planes.words() && examples == 0; ++index)
      examples = subject.word(words, index) & (place.word(words, index) ^ flip);
    if ((examples != 0) != (quantifier == some)) return false;
  }
  return !stage_.program.conditions.empty();
}

inline void TurnRunner::encode(Word* key) {
  std::copy_n(state_.begin(), stage_.keys.words(), key);
  stage_.keys.follow_board(loaded_.data(), objects().data(), key);
}

}  // namespace parproof::puzzlescript
