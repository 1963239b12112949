#include "bounds.hpp"

#include "turns.hpp"

namespace parproof::snakes {
namespace {

/// Where a token can be after an opponent's turn.
std::vector<int> after_opponent(const Rules& rules, const Rules& alone, int square) {
  std::vector<int> squares = {square};
  const int pushes = !rules.pushes() ? 0 : rules.six == Six::move ? 2 : 1;
  for (int push = 0; push < pushes; ++push) {
    for (const int from : std::vector(squares)) {
      if (from == rules.last) continue;
      const int bottom = alone.settle(0, rules.pushed_from(from), [&](int head) {
        squares.push_back(head);
        return alone.escape == 1;
      });
      squares.push_back(bottom);
    }
  }
  return squares;
}

std::vector<int> turns_of(const Design& design, int player) {
  const Rules& rules = design.rules;
  const Rules alone = design.alone(player).rules;
  const int players = rules.players;
  std::vector<std::vector<int>> own(rules.last);
  std::vector<std::vector<int>> pushed(rules.last);
  for (int square = 0; square < rules.last; ++square) {
    for_each_turn(alone, {.squares = {square}}, [&](const Turn& /*turn*/, const Tokens& next) {
      own[square].push_back(next.squares[0]);
    });
    pushed[square] = after_opponent(rules, alone, square);
  }
  std::vector<int> turns(rules.last * players, LuckiestFinish::never);
  turns.resize(turns.size() + players, 0);
  for (bool changed = true; changed;) {
    changed = false;
    for (int entry = (rules.last * players) - 1; entry >= 0; --entry) {
      const int mover = entry % players;
      for (const int next : (mover == player ? own : pushed)[entry / players]) {
        const int through = turns[(next * players) + ((mover + 1) % players)] + 1;
        changed = changed || through < turns[entry];
        turns[entry] = std::min(turns[entry], through);
      }
    }
  }
  return turns;
}

}  // namespace

LuckiestFinish::LuckiestFinish(const Design& design) : players_(design.rules.players) {
  for (int player = 0; player < players_; ++player) {
    for (const int turns : turns_.emplace_back(turns_of(design, player))) {
      if (turns != never) longest_ = std::max(longest_, turns);
    }
  }
}

int LuckiestFinish::turns_left(const Tokens& tokens) const {
  int fewest = never;
  for (int player = 0; player < players_; ++player) {
    fewest = std::min(fewest, turns_[player][(tokens.squares[player] * players_) + tokens.player]);
  }
  return fewest;
}

}  // namespace parproof::snakes
