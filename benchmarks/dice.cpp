#include <benchmark/benchmark.h>

#include "levels.hpp"
#include "parproof/detail/search.hpp"
#include "parproof/solve.hpp"

namespace parproof::benchmarks {
namespace {

/// A solved level, and then the position after some seeded random moves.
std::unique_ptr<Position> scrambled_dice(const std::string& rules, int side, int colours,
                                         int moves) {
  std::string board = "E";
  for (int place = 1; place < side * side; ++place) board += "," + std::to_string(place % colours);
  const std::string size = std::to_string(side) + "\n";
  auto position = start_of("dice", size + size + rules + "\n" + board + "\n" + board);
  Random random(1);
  for (int move = 0; move < moves; ++move) position->play(random.pick(position->moves()));
  return position;
}

void dice_moves(benchmark::State& state, const char* rules, int side, int colours) {
  const auto position = scrambled_dice(rules, side, colours, 50);
  detail::Context context({});
  const detail::Space space(*position, context);
  EdgeBatch batch;
  space.expand(detail::Direction::forward, space.start(), batch);
  const std::vector<Word> parents(batch.keys().begin(), batch.keys().end());
  while (state.KeepRunning()) space.expand(detail::Direction::forward, parents, batch);
  state.SetItemsProcessed(state.iterations() * std::ssize(batch.keys()) /
                          std::ssize(space.start()));
}
BENCHMARK_CAPTURE(dice_moves, basic_4x4, "BASIC|BASIC|NONE", 4, 15);
BENCHMARK_CAPTURE(dice_moves, carousel_5x5, "CAROUSEL|GEAR|NONE", 5, 7);
BENCHMARK_CAPTURE(dice_moves, enabler_6x6, "WIDE 2|BASIC|ENABLER", 6, 3);
BENCHMARK_CAPTURE(dice_moves, basic_12x12, "BASIC|BASIC|NONE", 12, 3);

void dice_search(benchmark::State& state, const char* algorithm, int moves) {
  const auto position = scrambled_dice("BASIC|BASIC|NONE", 4, 15, moves);
  const Options options{.algorithm = algorithm, .threads = static_cast<unsigned>(state.range(0))};
  Result<std::string> result;
  while (state.KeepRunning()) result = solve(*position, options);
  state.SetItemsProcessed(state.iterations() *
                          static_cast<std::int64_t>(result.statistics.generated));
  state.counters["length"] = result.length();
}
BENCHMARK_CAPTURE(dice_search, automatic, "auto", 40)->Arg(1)->Arg(2)->UseRealTime();
BENCHMARK_CAPTURE(dice_search, bidirectional, "bidirectional", 40)->Arg(1)->Arg(2)->UseRealTime();
BENCHMARK_CAPTURE(dice_search, bfs, "bfs", 7)->Arg(1)->Arg(2)->UseRealTime();
BENCHMARK_CAPTURE(dice_search, astar, "astar", 8)->Arg(1);
BENCHMARK_CAPTURE(dice_search, idastar, "idastar", 8)->Arg(1);

}  // namespace
}  // namespace parproof::benchmarks
