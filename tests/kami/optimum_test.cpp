#include "kami/plain_game.hpp"
#include "parproof/solve.hpp"
#include "support/support.hpp"

// Every pruning, against searches that have none.

namespace parproof::tests {
namespace {

std::unique_ptr<Position> start_of(const PlainGame& game) {
  Settings settings;
  if (game.target != 0) settings.options["target"] = game.target;
  return level_of(game.puzzle(), game.file(), settings).start();
}

void expect_optimum(const Position& start, const Options& options, std::optional<int> optimum) {
  const auto result = solve(start, options);
  EXPECT_EQ(name_of(result.status), optimum ? "optimal" : "unsolvable") << options.algorithm;
  EXPECT_EQ(result.length(), optimum.value_or(0)) << options.algorithm;
}

void expect_plain_optima(bool floods, int levels, int most_nodes) {
  for (int seed = 0; seed < levels && !::testing::Test::HasFailure(); ++seed) {
    Random random(seed);
    PlainGame game =
        PlainGame::make(random, random.between(2, most_nodes), random.between(2, floods ? 5 : 4),
                        random.between(0, floods ? 12 : 3), seed % 3 == 0 ? 1 : 0);
    game.floods = floods;
    if (seed % 4 == 0) game.target = random.pick(game.colours);
    SCOPED_TRACE(game.file() + game.target);
    const std::optional<int> optimum = game.optimum();
    for (const char* algorithm : {"auto", "cover", "astar", "idastar:prune=yes,table=64K"}) {
      expect_optimum(*start_of(game), {.algorithm = algorithm, .threads = 1}, optimum);
    }
  }
}

TEST(KamiOptimum, MatchesThePlainGame) { expect_plain_optima(false, 150, 7); }
TEST(FloodOptimum, MatchesThePlainGame) { expect_plain_optima(true, 200, 22); }

// Large enough that the best solutions often grow several regions and join them.
// Labels: heavy
TEST(KamiOptimum, CoversMatchBreadthFirstSearch) {
  for (int seed = 0; seed < 120 && !HasFailure(); ++seed) {
    Random random(seed);
    const int palette = random.between(3, 4);
    PlainGame game = PlainGame::make(random, palette == 3 ? 13 : 10, palette, random.between(0, 3),
                                     seed % 5 == 0 ? 1 : 0);
    if (seed % 4 == 0) game.target = random.pick(game.colours);
    SCOPED_TRACE(game.file() + game.target);
    const auto start = start_of(game);
    expect_optimum(*start, {.algorithm = "cover"},
                   solve(*start, {.algorithm = "bfs", .threads = 1}).length());
  }
}

TEST(KamiOptimum, EveryRelaxedOptimumCanBePlayed) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const PlainGame game =
        PlainGame::make(random, 36, random.between(2, 5), random.between(0, 20), 0);
    EXPECT_EQ(name_of(solve(*start_of(game), {.algorithm = "cover"}).status), "optimal")
        << game.file();
  }
}

PlainGame path_of(const std::string& colours) {
  PlainGame game{colours};
  for (int node = 1; node < std::ssize(colours); ++node) game.edges.emplace_back(node - 1, node);
  return game;
}

TEST(KamiOptimum, IsNotFooledLikeUnsoundPrunings) {
  expect_optimum(*start_of(path_of("ABACA")), {}, 2);
  expect_optimum(*start_of(path_of("ABCBACBCA")), {}, 4);
  expect_optimum(*start_of({"AB"}), {}, 1);
}

/// On a path there is a classic recurrence: the first node stays apart, or joins one of its colour.
int path_optimum(const std::string& colours) {
  const std::size_t size = colours.size();
  std::vector<std::vector<int>> strokes(size + 1, std::vector<int>(size + 1));
  for (std::size_t begin = size; begin-- != 0;) {
    for (std::size_t end = begin + 1; end <= size; ++end) {
      int& best = strokes[begin][end] = 1 + strokes[begin + 1][end];
      for (std::size_t twin = begin + 1; twin < end; ++twin) {
        if (colours[twin] == colours[begin])
          best = std::min(best, strokes[begin + 1][twin] + strokes[twin][end]);
      }
    }
  }
  return strokes[0][size] - 1;
}

TEST(KamiOptimum, LongPathsMatchTheirRecurrence) {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    std::string colours;
    for (int node = 0; node < 40; ++node)
      colours += static_cast<char>('A' + random.below(3 + (seed % 5)));
    SCOPED_TRACE(colours);
    expect_optimum(*start_of(path_of(colours)), {.algorithm = "cover"}, path_optimum(colours));
  }
}

TEST(KamiOptimum, EveryWidthOfSetWorks) {
  for (const int leaves :
       {62, 63, 64, 90, 126, 127, 128, 220, 251, 255, 256, 507, 511, 512, 1023}) {
    PlainGame star{"A"};
    for (int leaf = 1; leaf <= leaves; ++leaf) {
      star.colours += "BCD"[leaf % 3];
      star.edges.emplace_back(0, leaf);
    }
    for (const bool floods : {false, true}) {
      star.floods = floods;
      expect_optimum(*start_of(star), {.algorithm = "cover"}, 3);
      if (floods || leaves < 100) expect_optimum(*start_of(star), {.algorithm = "astar"}, 3);
    }
  }
}

TEST(KamiOptimum, ThirtySixColoursWork) {
  PlainGame game = path_of("0123456789abcdefghijklmnopqrstuvwxyz");
  expect_optimum(*start_of(game), {}, 35);
  game.floods = true;
  game.target = '0';
  expect_optimum(*start_of(game), {}, 36);
}

std::string random_squares(std::string text, int side, int palette, std::uint64_t seed) {
  Random random(seed);
  for (int cell = 0; cell < side * side; ++cell) {
    if (cell % side == 0) text += '\n';
    text += static_cast<char>('A' + random.below(palette));
  }
  return text;
}

TEST(KamiOptimum, ThreadsFindWhatOneThreadFinds) {
  const auto start = level_of("kami", random_squares("kami squares", 9, 5, 1)).start();
  const auto alone = solve(*start, {.algorithm = "cover", .threads = 1});
  EXPECT_EQ(name_of(alone.status), "optimal");
  EXPECT_EQ(solve(*start, {.algorithm = "cover", .threads = 3}).moves, alone.moves);
}

TEST(FloodOptimum, DeepeningSharesItsSubtrees) {
  for (const char* algorithm : {"idastar", "idastar:prune=yes", "idastar:table=1M"}) {
    bool shared = false;
    for (int seed = 0; seed < 10 && !shared; ++seed) {
      const auto start = level_of("flood", random_squares("flood squares", 12, 6, seed)).start();
      const auto alone =
          solve(*start, {.algorithm = algorithm, .threads = 1, .node_limit = 50'000});
      if (!alone.has_solution()) continue;
      const auto together = solve(*start, {.algorithm = algorithm, .threads = 3});
      EXPECT_EQ(name_of(together.status), "optimal");
      EXPECT_EQ(optimum_of(together), optimum_of(solve(*start, {.algorithm = "cover"})));
      // Small searches stay on one thread, and then count the same.
      shared = together.statistics.expanded != alone.statistics.expanded;
    }
    EXPECT_TRUE(shared) << algorithm;
  }
}

TEST(KamiOptimum, ALimitLeavesTrueBounds) {
  const auto start = level_of("kami", random_squares("kami squares", 9, 5, 1)).start();
  const int optimum = solve(*start, {}).length();
  const auto cut = solve(*start, {.algorithm = "cover", .node_limit = 1000});
  EXPECT_EQ(name_of(cut.status), "bounded");
  EXPECT_LE(cut.lower_bound, optimum);
  EXPECT_GE(cut.length(), optimum);
  const auto cramped = solve(*start, {.algorithm = "cover", .memory_limit = 20'000});
  EXPECT_EQ(name_of(cramped.stopped_by), "memory-limit");
  EXPECT_LE(cramped.lower_bound, optimum);
}

}  // namespace
}  // namespace parproof::tests
