#include <set>

#include "spread/graphs.hpp"
#include "store/disk/duplicate_detector.hpp"

namespace parproof::tests {
namespace {

TEST(Disk, AgreesWithKnownDistancesAndWithMemory) {
  const Sandbox sandbox;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    const GraphPuzzle puzzle = small_graph(seed);
    GraphRun run{puzzle, {.threads = 1, .disk = {sandbox.path()}}};
    for (const char* algorithm : {"auto", "bfs", "bidirectional"}) {
      run.options.algorithm = algorithm;
      EXPECT_EQ(run.search().stopped_by, Limit::none);
    }
    expect_same(run.count(seed % 4 < 2), GraphRun{puzzle}.count(seed % 4 < 2));
    EXPECT_TRUE(std::filesystem::is_empty(sandbox.path()));
  }
}

TEST(Disk, SpillsAndWeedsWithinLittleMemoryOnManyThreads) {
  const Sandbox sandbox;
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    const GraphPuzzle puzzle({30'000, seed == 0 ? 500'000U : 120'000U, seed == 0, 1 + (2 * seed)},
                             seed);
    const GraphRun run{puzzle,
                       {.algorithm = "bidirectional",
                        .threads = 3,
                        .memory_limit = 1 << 20,
                        .disk = {sandbox.path()}}};
    EXPECT_EQ(run.search().stopped_by, Limit::none);
    expect_same(run.count(true), GraphRun{puzzle}.count(true));
  }
}

TEST(Disk, GoesOnFromEveryLimit) {
  const Sandbox sandbox;
  int stops = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const GraphPuzzle puzzle = small_graph(seed);
    GraphRun run{puzzle,
                 {.algorithm = seed % 3 == 0 ? "bfs" : "bidirectional",
                  .threads = 1,
                  .disk = {sandbox.path(), true}}};
    std::uint64_t& limit = run.options.node_limit.emplace(0);
    while (++limit, run.search().stopped_by != Limit::none) ++stops;
    detail::Census census;
    for (limit = 1; (census = run.count(false)).stopped_by != Limit::none; ++limit) ++stops;
    expect_same(census, GraphRun{puzzle}.count(false));
    // Starting again each time would need a limit as large as the whole count.
    EXPECT_LE(limit, std::ranges::max(census.per_depth) + census.per_depth.size());
  }
  EXPECT_GT(stops, 50);
}

TEST(Disk, SieveSplitsWhatDoesNotFit) {
  detail::Context context({});
  std::vector<Word> candidates;
  std::vector<Word> known;
  for (Word key = 0; key < 30'000; ++key) {
    candidates.push_back(key % 10'000);
    known.push_back(key * 3);
  }
  const auto source = [](const std::vector<Word>& keys) {
    return [&](const detail::Spill::Use& use) { return use(keys); };
  };
  for (const auto wanted :
       {detail::DuplicateDetector::Wanted::absent, detail::DuplicateDetector::Wanted::present}) {
    std::multiset<Word> kept;
    detail::DuplicateDetector::make(1, 0, context)
        ->sift(source(candidates), source(known), wanted,
               [&](detail::Keys keys) { kept.insert(keys.begin(), keys.end()); });
    std::multiset<Word> expected;
    for (Word key = 0; key < 10'000; ++key) {
      if ((key % 3 == 0) == (wanted == detail::DuplicateDetector::Wanted::present))
        expected.insert(key);
    }
    EXPECT_TRUE(kept == expected);
  }
  EXPECT_LT(context.memory().peak(), 10'000 * sizeof(Word));
}

}  // namespace
}  // namespace parproof::tests
