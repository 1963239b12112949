// Plays five moves of match-3 with the simulator: tries every move, and applies the best.

#include <iostream>
#include <parproof/match3/simulator.hpp>

int main() {
  parproof::match3::Simulator game(6, {.queue = "abcacbbca", .seed = 7});
  std::cout << game.board() << '\n';
  for (int turn = 0; turn < 5; ++turn) {
    std::string best;
    int most = -1;
    for (const std::string& move : game.moves()) {
      const int points = game.try_move(move).points;
      if (points <= most) continue;
      best = move;
      most = points;
    }
    const parproof::match3::Trace trace = game.apply(best);
    std::cout << best << ": " << trace.points << " points in " << trace.rounds.size()
              << " rounds\n";
  }
  std::cout << "total: " << game.score() << " points\n";
}
