#include <set>

#include "match3/plain_model.hpp"
#include "parproof/match3/simulator.hpp"
#include "parproof/solve.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

const std::string small_queue = "abccbaacbbacabcba";

std::unique_ptr<Position> match3_start(const std::string& lines, const std::string& board,
                                       std::uint64_t seed = 0) {
  return level_of("match3", "match3\n" + lines + "\n" + board, {.seed = seed}).start();
}

std::unique_ptr<Position> queued_start(const std::string& lines, const std::string& board) {
  return match3_start("queue " + small_queue + "\n" + lines, board);
}

/// A seeded board after one move, so that it may have higher cubes.
std::string small_board(int size, std::uint64_t seed) {
  match3::Simulator game(size, {.seed = seed});
  Random random(seed);
  return game.apply(random.pick(game.moves())).board;
}

/// For each number of moves, the best score and the cubes that can be on the board by then.
struct PlainReach {
  std::vector<int> scores;
  std::vector<std::set<int>> cubes;

  PlainReach(const std::string& board, int moves) : scores(moves + 1), cubes(moves + 1) {
    visit(PlainMatch3(board, small_queue), 0);
  }

  void visit(const PlainMatch3& game, std::size_t depth) {
    scores[depth] = std::max(scores[depth], game.score);
    cubes[depth].insert(game.cubes.begin(), game.cubes.end());
    if (depth + 1 == scores.size()) return;
    game.for_each_move(
        [&](const std::string& /*move*/, const PlainMatch3& next) { visit(next, depth + 1); });
  }
};

void expect_plain_answers(const std::string& board, int moves) {
  SCOPED_TRACE(board);
  const PlainReach reach(board, moves);
  const std::string limit = "moves " + std::to_string(moves);
  const auto best = solve(*queued_start(limit, board));
  EXPECT_EQ(best.status, Status::optimal);
  EXPECT_EQ(best.score, reach.scores.back());
  EXPECT_EQ(best.length(), moves);

  const auto expect_fewest = [&](const std::string& target, const auto& is_met) {
    const auto start = queued_start(limit + "\ntarget " + target, board);
    int fewest = 0;
    while (fewest <= moves && !is_met(fewest)) ++fewest;
    for (const char* algorithm : {"auto", "bfs", "idastar"}) {
      const auto result = solve(*start, {.algorithm = algorithm});
      EXPECT_EQ(result.status, fewest > moves ? Status::unsolvable : Status::optimal)
          << target << algorithm;
      EXPECT_EQ(result.length(), fewest > moves ? 0 : fewest) << target << algorithm;
    }
  };
  for (const int score : reach.scores) {
    for (const int target : {score, score + 1}) {
      expect_fewest(std::to_string(target),
                    [&](int depth) { return reach.scores[depth] >= target; });
    }
  }
  for (const std::string cube : {"a1", "b2", "c2", "a3"}) {
    expect_fewest(
        cube, [&](int depth) { return reach.cubes[depth].contains(PlainMatch3::cube_of(cube)); });
  }
}

TEST(Match3Search, ScoresAndTargetsAgreeWithPlainSearch) {
  for (int seed = 0; seed < 8; ++seed) expect_plain_answers(small_board(3, seed), 2);
}

TEST(Match3Search, ThreeCubesAreJustEnoughForAMonsterThatTheQueueLacks) {
  const std::string lines = "queue ab\ntarget c1\nmoves 2";
  EXPECT_EQ(solve(*match3_start(lines, "c0 c0 a1/a0 b0 c0/b1 a2 b2")).length(), 1);
  EXPECT_THAT(solve(*match3_start(lines, "c0 c0 a1/a0 b0 a3/b1 a2 b2")).reason,
              HasSubstr("to make c1"));
}

// Labels: heavy
TEST(Match3Search, ScoresAndTargetsAgreeOnLargerTrees) {
  for (int seed = 0; seed < 2; ++seed) {
    expect_plain_answers(small_board(3, seed), 3);
    expect_plain_answers(small_board(4, seed), 2);
  }
}

TEST(Match3Search, TopListsTheBestFirstMoves) {
  const std::string board = small_board(3, 1);
  std::map<std::string, int> scores;
  std::vector<int> sorted;
  PlainMatch3(board, small_queue)
      .for_each_move([&](const std::string& move, const PlainMatch3& next) {
        sorted.push_back(scores[move] = next.best_score(1));
      });
  std::ranges::sort(sorted, std::greater{});
  const auto result = solve(*queued_start("moves 2", board), {.top = 100});
  ASSERT_EQ(result.top.size(), sorted.size());
  for (std::size_t rank = 0; rank < sorted.size(); ++rank) {
    EXPECT_EQ(result.top[rank].score, sorted[rank]);
    EXPECT_EQ(scores.at(result.top[rank].moves.at(0)), sorted[rank]);
  }

  const auto winners =
      solve(*queued_start("moves 2\ntarget " + std::to_string(sorted[3]), board), {.top = 100});
  EXPECT_EQ(std::ssize(winners.top),
            std::ranges::count_if(sorted, [&](int score) { return score >= sorted[3]; }));
  EXPECT_EQ(winners.top.at(0).moves, winners.moves);
  for (const auto& line : winners.top) EXPECT_GE(scores.at(line.moves.at(0)), sorted[3]);
}

TEST(Match3Search, ThreadsAndMemoryChangeNoLine) {
  const auto start = queued_start("moves 3", small_board(3, 2));
  for (const char* algorithm : {"auto", "beam:width=70"}) {
    const auto alone = solve(*start, {.algorithm = algorithm, .threads = 1, .top = 3});
    const auto shared =
        solve(*start, {.algorithm = algorithm, .threads = 4, .memory_limit = 200'000, .top = 3});
    ASSERT_EQ(shared.top.size(), 3U);
    for (std::size_t rank = 0; rank < 3; ++rank)
      EXPECT_EQ(shared.top[rank].moves, alone.top[rank].moves);
    EXPECT_NE(alone.top[0].moves[0], alone.top[1].moves[0]);
  }
}

TEST(Match3Search, BeyondReachTheBestFoundIsBounded) {
  const auto start = queued_start("moves 8", small_board(5, 0));
  const auto narrow = solve(*start, {.algorithm = "beam:width=1"});
  const auto result = solve(*start, {.node_limit = 1000});
  EXPECT_EQ(result.status, Status::bounded);
  EXPECT_EQ(result.stopped_by, Limit::nodes);
  EXPECT_EQ(result.length(), 8);
  EXPECT_GT(result.score, narrow.score);
  EXPECT_EQ(solve(*start, {.node_limit = 3}).status, Status::unknown);
}

// Labels: heavy
TEST(Match3Search, AFarTargetIsLeftToTheBeam) {
  const auto result =
      solve(*match3_start("target 2000\nsize 6", ""), {.any = true, .node_limit = 1500});
  EXPECT_EQ(result.status, Status::bounded);
  EXPECT_GE(result.score, 2000);
}

TEST(Match3Chance, TheRankingNeverSeesTheLevelsDraws) {
  const std::string board = small_board(4, 0);
  const auto ranking = [&](std::uint64_t draws, unsigned threads, std::uint64_t seed) {
    std::vector<std::pair<std::string, double>> figures;
    const auto start = match3_start("refill random\nmoves 2", board, draws);
    for (const auto& line : solve(*start, {.threads = threads, .seed = seed, .samples = 64}).top) {
      figures.emplace_back(line.moves.at(0), line.expected_score->value);
    }
    return figures;
  };
  EXPECT_EQ(ranking(0, 1, 0).size(), 5U);
  EXPECT_EQ(ranking(0, 1, 0), ranking(9, 3, 0));
  EXPECT_NE(ranking(0, 1, 0), ranking(0, 1, 1));
}

TEST(Match3Chance, TheEstimateIsTheMeanOfRealGames) {
  const std::string board = small_board(3, 3);
  const auto best = solve(*match3_start("refill random", board)).top.at(0);
  double total = 0;
  constexpr int games = 3000;
  for (std::uint64_t seed = 0; seed < games; ++seed) {
    total += match3::Simulator(board, {.queue = "", .seed = seed}).apply(best.moves[0]).points;
  }
  const Estimate expected = *best.expected_score;
  EXPECT_NEAR(total / games, expected.value, 2 * (expected.high - expected.low));
  EXPECT_LT(expected.high - expected.low, expected.value / 10);
}

}  // namespace
}  // namespace parproof::tests
