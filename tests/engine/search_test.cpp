#include "engine/graph_puzzle.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

void expect_right(const GraphPuzzle& puzzle, const std::string& algorithm, unsigned threads) {
  SCOPED_TRACE(algorithm + " on " + std::to_string(threads));
  const auto result = solve(puzzle, {.algorithm = algorithm, .threads = threads});
  if (puzzle.optimum() == GraphPuzzle::unreachable) {
    EXPECT_EQ(result.status, Status::unsolvable);
    EXPECT_THAT(result.reason, Not(IsEmpty()));
  } else {
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(result.length(), puzzle.optimum());
    EXPECT_EQ(result.lower_bound, puzzle.optimum());
  }
}

TEST(Search, FindsKnownDistancesInSmallGraphs) {
  int unsolvable = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const bool undirected = seed % 2 == 0;
    const GraphPuzzle puzzle(
        {60, undirected ? 60U : 120U, undirected, 1 + (seed % 5), 1 + (seed % 3)}, seed);
    unsolvable += puzzle.optimum() == GraphPuzzle::unreachable ? 1 : 0;
    for (const char* algorithm : {"auto", "bfs", "bidirectional", "astar", "idastar:table=64K"}) {
      expect_right(puzzle, algorithm, 1);
    }
    if (puzzle.optimum() != GraphPuzzle::unreachable) expect_right(puzzle, "idastar", 1);
  }
  EXPECT_GT(unsolvable, 20);
  EXPECT_LT(unsolvable, 150);
}

TEST(Search, FindsKnownDistancesInLargeGraphsOnManyThreads) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const bool undirected = seed % 2 == 0;
    const GraphPuzzle puzzle({60'000, undirected ? 120'000U : 240'000U, undirected, 1 + (seed / 2)},
                             seed);
    for (const char* algorithm : {"auto", "bfs", "bidirectional"}) {
      for (const unsigned threads : {1U, 2U, 5U}) expect_right(puzzle, algorithm, threads);
    }
  }
}

TEST(Search, OneThreadAlwaysGivesTheSameMoves) {
  const GraphPuzzle puzzle({20'000, 80'000, true, 1}, 3);
  for (const char* algorithm : {"auto", "bfs", "bidirectional", "astar"}) {
    const Options options{.algorithm = algorithm, .threads = 1};
    const auto first = solve(puzzle, options);
    EXPECT_GT(first.length(), 2);
    EXPECT_EQ(solve(puzzle, options).moves, first.moves);
  }
}

/// Has nothing but the core, and a state that owns memory. It never ends.
struct Strings {
  using State = std::string;
  using Move = char;
  std::string goal;

  static State start() { return {}; }
  [[nodiscard]] bool solved(const State& state) const { return state == goal; }
  static void successors(const State& state, const auto& emit) {
    for (const char letter : {'a', 'b', 'c'}) emit(letter, state + letter);
  }
};

TEST(Search, TheCoreAloneIsEnoughOnAnyThreads) {
  for (const char* algorithm : {"auto", "bfs", "astar", "idastar"}) {
    const auto result = solve(Strings{"abcabcab"}, {.algorithm = algorithm, .threads = 3});
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(std::string(result.moves.begin(), result.moves.end()), "abcabcab");
  }
}

TEST(Search, ASolvedStartIsOptimalWithNoMoves) {
  const auto result = solve(Strings{""});
  EXPECT_EQ(result.status, Status::optimal);
  EXPECT_EQ(result.length(), 0);
}

/// A short corridor with no way out, and a bound that says so.
struct Corridor {
  using State = int;
  using Move = int;
  static constexpr Abilities abilities = {Ability::bounded};

  static State start() { return 0; }
  static bool solved(State /*state*/) { return false; }
  static int lower_bound(State /*state*/) { return INT_MAX; }
  static void successors(State state, const auto& emit) {
    if (state < 3) emit(1, state + 1);
  }
};

TEST(Search, ADeadEndMayHaveTheGreatestBound) {
  for (const char* algorithm : {"auto", "bfs", "astar", "idastar", "idastar:via=handle"})
    EXPECT_EQ(solve(Corridor{}, {.algorithm = algorithm}).status, Status::unsolvable) << algorithm;
}

TEST(Search, RefusesWhatItCannotRun) {
  EXPECT_THROW(solve(Strings{"a"}, {.algorithm = "bidirectional"}), UsageError);
  EXPECT_THROW(solve(Strings{"a"}, {.algorithm = "bsf"}), UsageError);
  EXPECT_THROW(solve(Strings{"a"}, {.algorithm = "bfs:width=3"}), UsageError);
}

TEST(Limits, EachGivesUnknownWithATrueBound) {
  const std::atomic<bool> raised = true;
  const std::vector<std::pair<Options, Limit>> cases = {
      {{.time_limit = std::chrono::milliseconds(20)}, Limit::time},
      {{.node_limit = 500}, Limit::nodes},
      {{.interrupt = &raised}, Limit::interrupt},
      {{.algorithm = "bfs", .memory_limit = 1 << 20}, Limit::memory}};
  for (const auto& [options, limit] : cases) {
    const auto result = solve(Strings{std::string(40, 'b')}, options);
    EXPECT_EQ(result.status, Status::unknown);
    EXPECT_EQ(result.stopped_by, limit);
    EXPECT_GE(result.lower_bound, 1);
    EXPECT_LT(result.lower_bound, 40);
    EXPECT_LE(result.statistics.expanded, options.node_limit.value_or(UINT64_MAX));
    EXPECT_LE(result.statistics.peak_bytes, options.memory_limit.value_or(SIZE_MAX));
  }
}

TEST(Limits, NoLimitEverGivesAWrongAnswer) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const GraphPuzzle puzzle({5000, 12'000, seed % 2 == 0, 1}, seed);
    for (const char* algorithm : {"auto", "bfs", "bidirectional", "astar"}) {
      for (std::size_t step = 1; step < 4000; step += step / 2 + 1) {
        for (Options options : {Options{.node_limit = step},
                                Options{.node_limit = 50'000, .memory_limit = step * 100}}) {
          options.algorithm = algorithm;
          const auto result = solve(puzzle, options);
          EXPECT_LE(result.lower_bound, puzzle.optimum());
          EXPECT_TRUE(result.status != Status::optimal || result.length() == puzzle.optimum());
          EXPECT_TRUE(result.status != Status::unsolvable ||
                      puzzle.optimum() == GraphPuzzle::unreachable);
        }
      }
    }
  }
}

}  // namespace
}  // namespace parproof::tests
