#include "parproof/match3/simulator.hpp"

#include <algorithm>

#include "level_file.hpp"
#include "notation.hpp"
#include "tracing.hpp"

namespace parproof::match3 {

/// Never changed, so copies of a simulator can share it.
struct Simulator::Game {
  std::shared_ptr<const Rules> rules;
  Layout layout;

  static std::shared_ptr<const Game> begin(int size, const Board& board, const Setup& setup) {
    const auto rules = std::make_shared<const Rules>(
        size, setup.queue.empty() ? "" : checked_queue(setup.queue, 0), setup.table);
    return std::make_shared<const Game>(Game{rules, rules->opening(board, setup.seed)});
  }
};

Simulator::Simulator(std::string_view board, const Setup& setup) {
  const Text text{std::string(board)};
  const auto [size, cubes] = read_board(text.lines());
  game_ = Game::begin(size, cubes, setup);
}

Simulator::Simulator(int size, const Setup& setup)
    : game_(Game::begin(size, random_board(checked_size(size, 0), setup.seed), setup)) {}

Trace Simulator::try_move(std::string_view move) const { return Simulator(*this).apply(move); }

Trace Simulator::apply(std::string_view move) {
  Game next = *game_;
  Trace trace = play_traced(*next.rules, next.layout, parse_action(next.rules->size(), move));
  game_ = std::make_shared<const Game>(next);
  score_ += trace.points;
  return trace;
}

std::vector<std::string> Simulator::moves() const {
  std::vector<std::string> texts;
  const auto add = [&](Action action) { texts.push_back(action_text(action)); };
  game_->rules->for_each_action(
      game_->layout.board, [&](auto actions) { std::ranges::for_each(actions, add); }, add);
  std::ranges::sort(texts);
  return texts;
}

std::string Simulator::board() const {
  return board_text(game_->rules->size(), game_->layout.board);
}

}  // namespace parproof::match3
