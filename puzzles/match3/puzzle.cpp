#include "puzzle.hpp"

#include <fmt/format.h>

#include "drawing.hpp"
#include "notation.hpp"
#include "tracing.hpp"

namespace parproof::match3 {

Match3Puzzle::Match3Puzzle(Design design)
    : design_(std::move(design)),
      rules_(design_.size, design_.setup.queue, design_.setup.table),
      start_{rules_.opening(design_.board, design_.setup.seed), design_.target.score.value_or(0),
             design_.moves.value_or(no_move_limit)} {}

Abilities Match3Puzzle::applicable() const {
  if (rules_.is_random()) return {Ability::packed, Ability::scored, Ability::chance};
  if (!design_.target.is_set()) return {Ability::packed, Ability::refuting, Ability::scored};
  return abilities.without(Ability::scored).without(Ability::chance);
}

[[gnu::noinline]] int Match3Puzzle::lower_bound(const State& state) const {
  if (solved(state)) return 0;
  bool within_one = false;
  // A swap that matches nothing gains no points and makes no cube.
  const auto may_solve = [&](Action action) {
    State next = state;
    const int points = rules_.play(next.layout, action);
    count_move(next, points);
    // Where one cascade is endless, trying the others would take too long for a bound.
    return points == Rules::endless || solved(next);
  };
  rules_.for_each_action(
      state.layout.board,
      [&](std::span<const Action> actions) {
        within_one = std::ranges::any_of(actions, may_solve);
      },
      [](Action /*action*/) {});
  return within_one ? 1 : 2;
}

/// For a cube, counts the monster's lesser cubes. It takes three to make one of the next level,
/// and that one is worth a little more than the three.
[[gnu::noinline]] int Match3Puzzle::estimate(const State& state) const {
  const std::optional<Cube>& wanted = design_.target.cube;
  if (!wanted || solved(state)) return state.points_lacking;
  constexpr int more_than_any_board = 1 << 14;
  int lacking = more_than_any_board;
  for (int level = 0; level < wanted->level; ++level) {
    const Mask cells = state.layout.board.holding({wanted->monster, level}, rules_.cells());
    lacking -= std::popcount(cells) << (2 * level);
  }
  return lacking;
}

std::string Match3Puzzle::refutation(const State& state) const {
  if (solved(state)) return {};
  if (state.moves_left <= 0) return "the target is not met, and no move is left";
  const std::optional<Cube>& wanted = design_.target.cube;
  if (wanted && rules_.queue().find(cube_text(*wanted)[0]) == std::string::npos) {
    Mask lesser = 0;
    for (int level = 0; level < wanted->level; ++level) {
      lesser |= state.layout.board.holding({wanted->monster, level}, rules_.cells());
    }
    if (std::popcount(lesser) < 3) {
      return fmt::format("neither the board nor the queue has the cubes to make {}",
                         cube_text(*wanted));
    }
  }
  bool has_move = false;
  successors(state, [&](Action /*action*/, const State& /*next*/) { has_move = true; });
  return has_move ? "" : "every move starts an endless cascade, so none is legal";
}

Step Match3Puzzle::play(State& state, std::string_view text) const {
  const Action action = parse_action(rules_.size(), text);
  Trace trace = play_traced(rules_, state.layout, action);
  count_move(state, trace.points);
  return {.move = action_text(action), .points = trace.points, .rounds = std::move(trace.rounds)};
}

std::string Match3Puzzle::move_text(const State& /*state*/, Action action) {
  return action_text(action);
}

std::string Match3Puzzle::state_text(const State& state) const {
  return board_text(rules_.size(), state.layout.board);
}

std::string Match3Puzzle::level_text(const State& state) const {
  Design rest = design_;
  rest.board = state.layout.board;
  if (rest.moves) rest.moves = moves_left(state);
  if (rest.target.score) rest.target.score = state.points_lacking;
  if (std::string& queue = rest.setup.queue; !queue.empty()) {
    queue = queue.substr(state.layout.cursor) + queue.substr(0, state.layout.cursor);
  }
  return write_level(rest);
}

Picture Match3Puzzle::picture(const State& state) const {
  return draw(rules_.size(), state.layout.board);
}

Briefing Match3Puzzle::briefing() const { return brief(design_); }

}  // namespace parproof::match3
