#include "puzzle.hpp"

#include <fmt/format.h>

#include "drawing.hpp"

namespace parproof::puzzlescript {
namespace {

/// In the order of `Movement`.
constexpr std::array<std::string_view, 6> input_letters = {"U", "D", "L", "R", "X", "tick"};
constexpr std::array<std::string_view, 6> input_words = {"up",    "down",   "left",
                                                         "right", "action", "tick"};

/// Where no search sets a time limit, a move may take about a second, and a level's start less.
constexpr std::int64_t work_for_a_move = 200'000'000;
constexpr std::int64_t work_for_the_start = 40'000'000;

std::vector<Movement> inputs_in(std::string_view text) {
  if (const auto word = find_word(input_words, text)) return {static_cast<Movement>(*word)};
  std::vector<Movement> inputs;
  for (const char& letter : text) {
    if (const auto found = find_word(input_letters, {&letter, 1}))
      inputs.push_back(static_cast<Movement>(*found));
  }
  if (inputs.empty() || inputs.size() != text.size())
    throw UnreadableMove("a move is U, L, D, R or X (action), or several such letters, or 'tick'");
  return inputs;
}

}  // namespace

ScriptPuzzle::ScriptPuzzle(std::shared_ptr<const Game> game, const Layout& layout,
                           const Settings& settings)
    : stage_(std::make_shared<const Stage>(std::move(game), layout)),
      bounds_(*stage_),
      estimate_(*stage_),
      seed_(settings.seed),
      wants_distances_(settings.heuristic == "distance"),
      keys_{Move::up, Move::left, Move::down, Move::right},
      caveat_(stage_->game->caveat) {
  if (const auto line = stage_->live.random_line; line && caveat_.empty())
    caveat_ = fmt::format("the rule on line {} can draw a random number", *line);
  run_start();
}

void ScriptPuzzle::run_start() {
  while (std::ssize(start_) < stage_->state_words())
    start_.insert(start_.end(), stage_->keys.written().begin(), stage_->keys.written().end());
  TurnRunner turns(*stage_, {});
  turns.allow_draws(seed_);
  turns.allow_work(work_for_the_start);
  try {
    is_playable_ = turns.start(start_.data());
  } catch (const MoveTooLong&) {
    is_playable_ = false;
    if (caveat_.empty()) caveat_ = "the rules that run at the start of the level take too long";
  }
  is_searchable_ = is_playable_ && !turns.has_drawn();
  // An action that no rule can answer leaves the board alone. It can then win only a board that
  // meets the conditions already, and without such rules only the start can be one.
  turns.load(start_.data());
  if (stage_->game->has_action && (stage_->reach.may_fire_unprompted() || turns.meets_conditions()))
    keys_.push_back(Move::action);
}

Abilities ScriptPuzzle::applicable() const {
  Abilities held = abilities;
  // The bound counts one piece's way, which seldom makes up for the slower search.
  if (!wants_distances_) held = held.without(Ability::bounded);
  if (!bounds_.knows_dead_ends()) held = held.without(Ability::deadlocks);
  return caveat_.empty() ? held.without(Ability::incomplete) : held;
}

std::string ScriptPuzzle::refutation(const State& state) const {
  if (solved(state)) return {};
  if (!is_playable_) return "the `again` chain at the start of the level never ends";
  if (std::string reason = why_never_won(*stage_); !reason.empty()) return reason;
  return bounds_.is_dead_end(state.data())
             ? "a piece that the win conditions need is missing, or can never get to its place"
             : "";
}

ScriptPuzzle::State ScriptPuzzle::after(const State& state, Move input, TurnRunner& turns) const {
  if (solved(state)) throw IllegalMove("the level is won already");
  if (!is_playable_) throw IllegalMove("the rules at the start of the level never come to rest");
  if (input == Move::action && !stage_->game->has_action)
    throw IllegalMove("the game has noaction");
  std::uint64_t seed = seed_ + index_of(input);
  for (const Word word : state) seed = Random(seed ^ word).next();
  turns.allow_draws(seed);
  turns.allow_work(work_for_a_move);
  turns.load(state.data());
  State next = state;
  try {
    if (!turns.move(input, next.data()))
      throw IllegalMove("it starts an `again` chain that never ends");
  } catch (const MoveTooLong&) {
    throw IllegalMove("its rules take too long");
  }
  return next;
}

std::vector<std::pair<Movement, ScriptPuzzle::State>> ScriptPuzzle::moves_from(
    const State& state) const {
  std::vector<std::pair<Move, State>> moves;
  std::size_t sure = 0;
  TurnRunner turns(*stage_, {});
  for (const Move key : keys_) {
    try {
      State next = after(state, key, turns);
      if (turns.has_drawn()) {
        moves.emplace_back(key, std::move(next));
      } else if (next != state) {
        moves.emplace(moves.begin() + static_cast<std::ptrdiff_t>(sure++), key, std::move(next));
      }
    } catch (const IllegalMove&) {
      continue;
    }
  }
  return moves;
}

Step ScriptPuzzle::play(State& state, std::string_view text) const {
  TurnRunner turns(*stage_, {});
  State now = state;
  Step step{.move = "", .length = 0};
  for (const Move input : inputs_in(text)) {
    now = after(now, input, turns);
    step.move += move_text(now, input);
    ++step.length;
  }
  state = now;
  return step;
}

std::string ScriptPuzzle::move_text(const State& /*state*/, Move move) {
  return std::string(input_letters[index_of(move)]);
}

std::string ScriptPuzzle::state_text(const State& state) const {
  return scene_text(*stage_->game, scene_of(*stage_, state.data()));
}

std::string ScriptPuzzle::level_text(const State& state) const {
  if (state == start_) return source_text(*stage_->game, stage_->layout);
  return source_text(*stage_->game, scene_of(*stage_, state.data()), false);
}

Picture ScriptPuzzle::picture(const State& state) const {
  return draw(*stage_->game, scene_of(*stage_, state.data()));
}

Briefing ScriptPuzzle::briefing() const { return brief(*stage_->game); }

}  // namespace parproof::puzzlescript
