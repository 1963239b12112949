#include <benchmark/benchmark.h>

#include "levels.hpp"
#include "match3/rules.hpp"
#include "parproof/solve.hpp"

namespace parproof::benchmarks {
namespace {

/// Every move goes through the whole simulation; none is first ruled out as matching nothing.
void match3_moves(benchmark::State& state) {
  const match3::Rules rules(6, state.range(0) == 0 ? match3::Setup{}.queue : "",
                            match3::Table::king);
  std::vector<match3::Layout> boards(1000);
  for (std::size_t seed = 0; seed < boards.size(); ++seed)
    boards[seed] = rules.opening(match3::random_board(6, seed), seed);
  std::vector<match3::Action> actions;
  match3::for_each_cell(rules.cells(), [&](int first) {
    match3::for_each_cell(rules.cells() & -match3::mask_of(first),
                          [&](int second) { actions.emplace_back(first, second); });
  });
  std::size_t turn = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const match3::Layout& board = boards[turn++ % boards.size()];
    for (const match3::Action action : actions) {
      match3::Layout layout = board;
      benchmark::DoNotOptimize(rules.play(layout, action));
    }
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(actions));
}
BENCHMARK(match3_moves)->ArgName("random_refill")->Arg(0)->Arg(1);

void match3_best_score(benchmark::State& state) {
  const std::string level = "match3\nsize 6\nmoves " + std::to_string(state.range(0));
  std::uint64_t seed = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const auto start = start_of("match3", level, {.seed = seed++});
    benchmark::DoNotOptimize(solve(*start, {.threads = static_cast<unsigned>(state.range(1))}));
  }
}
BENCHMARK(match3_best_score)
    ->ArgNames({"moves", "threads"})
    ->ArgsProduct({{2, 3}, {1, 2}})
    ->Iterations(3)
    ->MeasureProcessCPUTime()
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace parproof::benchmarks
