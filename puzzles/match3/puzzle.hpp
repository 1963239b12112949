#pragma once

#include <algorithm>
#include <string>

#include "level_file.hpp"
#include "parproof/work_budget.hpp"

namespace parproof::match3 {

class Match3Puzzle {
 public:
  struct State {
    Layout layout;
    /// What a score target still lacks. It is 0 in other levels, so that lines of play which reach
    /// one position with different scores meet in one state.
    std::int32_t points_lacking = 0;
    /// Below 0 when a replay has gone on past the limit.
    std::int32_t moves_left = 0;

    bool operator==(const State&) const = default;
  };
  using Move = Action;

  static constexpr Abilities abilities = {Ability::packed,  Ability::bounded,  Ability::guided,
                                          Ability::failing, Ability::refuting, Ability::scored,
                                          Ability::chance};

  explicit Match3Puzzle(Design design);

  [[nodiscard]] Abilities applicable() const;

  [[nodiscard]] State start() const { return start_; }

  [[nodiscard]] bool solved(const State& state) const {
    const Target& target = design_.target;
    if (!target.is_set()) return state.moves_left <= 0;
    return state.moves_left >= 0 &&
           (target.cube ? state.layout.board.holding(*target.cube, rules_.cells()) != 0
                        : state.points_lacking == 0);
  }

  void successors(const State& state, const auto& emit) const {
    scored_successors(
        state, [&](Action action, const State& next, int /*points*/) { emit(action, next); });
  }

  /// One state's cascades can take a good part of a second, so searches lend their limits.
  using Scratch = WorkBudget;
  static Scratch make_scratch(WorkBudget budget) { return budget; }

  void successors(const State& state, Scratch& budget, const auto& emit) const {
    scored_successors(
        state, [&](Action action, const State& next, int /*points*/) { emit(action, next); },
        budget);
  }

  /// Under random refill these follow the seed's draws, as `play` does.
  void scored_successors(const State& state, const auto& emit,
                         const WorkBudget& budget = {}) const {
    if (state.moves_left <= 0) return;
    const auto lively = [&](std::span<const Action> actions) {
      const std::vector<Cascade> cascades = rules_.play_each(state.layout, actions, budget);
      for (std::size_t index = 0; index < actions.size(); ++index) {
        const int points = cascades[index].points;
        if (points == Rules::endless) continue;
        State next = state;
        next.layout = cascades[index].layout;
        count_move(next, points);
        emit(actions[index], next, points);
      }
    };
    State idle = state;
    idle.layout.cursor = rules_.cursor_after_idle_move(state.layout.cursor);
    count_move(idle, 0);
    rules_.for_each_action(state.layout.board, lively, [&](Action action) {
      State next = idle;
      next.layout.board.exchange(action.first, action.second);
      emit(action, next, 0);
    });
  }

  [[nodiscard]] bool has_target() const { return design_.target.is_set(); }
  static int moves_left(const State& state) { return std::max(0, state.moves_left); }

  void choices(const State& state, const auto& emit) const {
    if (!rules_.is_random()) {
      scored_successors(
          state, [&](Action action, const State& /*next*/, int points) { emit(action, points); });
    } else if (state.moves_left > 0) {
      const Board& board = state.layout.board;
      rules_.for_each_action(
          board,
          [&](std::span<const Action> actions) {
            for (const Action action : actions) emit(action, rules_.certain_points(board, action));
          },
          [&](Action action) { emit(action, 0); });
    }
  }

  int sample(State& state, Action action, Random& random) const {
    if (rules_.is_random()) state.layout.cursor = random.next();
    const int points = std::max(0, rules_.play(state.layout, action));
    count_move(state, points);
    return points;
  }

  static constexpr std::size_t key_words() { return sizeof(State) / sizeof(Word); }

  static void pack(const State& state, Word* key) {
    std::ranges::copy(std::bit_cast<std::array<Word, key_words()>>(state), key);
  }

  static State unpack(const Word* key) {
    std::array<Word, key_words()> words;
    std::copy_n(key, key_words(), words.begin());
    return std::bit_cast<State>(words);
  }

  /// 0, 1 or 2. Any move might start a great cascade, so the only bound is to try them all. That
  /// still spares a search from storing its last layer, which is hundreds of times the others.
  [[nodiscard]] int lower_bound(const State& state) const;
  [[nodiscard]] int estimate(const State& state) const;
  static bool failed(const State& state) { return state.moves_left <= 0; }
  [[nodiscard]] std::string refutation(const State& state) const;

  Step play(State& state, std::string_view text) const;
  static std::string move_text(const State& state, Action action);
  [[nodiscard]] std::string state_text(const State& state) const;
  [[nodiscard]] std::string level_text(const State& state) const;
  [[nodiscard]] Picture picture(const State& state) const;
  [[nodiscard]] Briefing briefing() const;

 private:
  static void count_move(State& state, int points) {
    state.points_lacking = std::max(0, state.points_lacking - points);
    if (state.moves_left != no_move_limit) --state.moves_left;
  }

  Design design_;
  Rules rules_;
  State start_;
};

}  // namespace parproof::match3
