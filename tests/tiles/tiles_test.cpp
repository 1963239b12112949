#include <numeric>

#include "analysis/graph/analysis.hpp"
#include "parproof/solve.hpp"
#include "support/support.hpp"
#include "techniques/pattern/pattern_builder.hpp"

namespace parproof::tests {
namespace {

// Labels: heavy
TEST(Tiles, EveryHeuristicIsAdmissibleOnTheWholeEightPuzzle) {
  std::vector<long> sums;
  for (const char* heuristic : {"manhattan", "linear-conflict", "pdb"}) {
    const auto start =
        level_of("tiles", "tiles\n0 1 2\n3 4 5\n6 7 8\n", {.heuristic = heuristic}).start();
    detail::Context context({});
    const detail::Space space(*start, context);
    const auto tables = detail::PatternBuilder::prepare(patterns_of(space), context);
    const detail::StateMap map(space, context, true);
    ASSERT_EQ(map.size(), 181440U);
    EXPECT_EQ(map.per_depth().size(), 32U);
    long& sum = sums.emplace_back();
    for (std::uint32_t state = 0; state < map.size(); ++state) {
      std::array<int, 1> bound{};
      space.lower_bounds(map.key(state), bound);
      ASSERT_LE(bound[0], map.depth(state)) << heuristic;
      sum += bound[0];
    }
  }
  EXPECT_LT(sums[0], sums[1]);
  EXPECT_LT(sums[1], sums[2]);
}

TEST(Tiles, HeuristicsAgreeOnBoardsOfEveryShapeAndOnManyThreads) {
  Random random(2);
  for (const auto& [rows, columns] :
       {std::pair(2, 4), std::pair(4, 2), std::pair(3, 5), std::pair(5, 4), std::pair(5, 5)}) {
    std::string text = "tiles\n";
    for (int place = 0; place < rows * columns; ++place)
      text += std::to_string(place) + (place % columns == columns - 1 ? "\n" : " ");
    const auto game = level_of("tiles", text).start();
    for (int move = 0; move < 30; ++move) game->play(random.pick(game->moves()));
    const int optimum = solve(*game, {.algorithm = "bidirectional"}).length();
    for (const char* heuristic : {"manhattan", "linear-conflict", "pdb"}) {
      const auto start = level_of("tiles", game->level_text(), {.heuristic = heuristic}).start();
      const bool builds_large_tables = heuristic[0] == 'p' && rows * columns > 9;
      EXPECT_EQ(solve(*start, {.algorithm = builds_large_tables ? "auto" : "idastar", .threads = 2})
                    .length(),
                optimum);
    }
  }
}

// Labels: heavy
TEST(Tiles, TheLargestBoardHasATrueBoundBeforeItsTablesAreRefined) {
  std::string text = "tiles\n";
  for (int place = 0; place < 25; ++place)
    text += std::to_string(place) + (place % 5 == 4 ? "\n" : " ");
  const auto game = level_of("tiles", text, {.heuristic = "pdb"}).start();
  detail::Context context({.memory_limit = 400 << 20});
  const detail::Space space(*game, context);
  detail::SearchBounds bounds(space, context);
  detail::prepare_tables(bounds);
  EXPECT_FALSE(detail::can_refine_tables(bounds));  // They would not fit.

  Random random(3);
  int gain = 0;
  for (int round = 0; round < 30; ++round) {
    const auto walked = game->clone();
    for (int move = 0; move < 70; ++move) walked->play(random.pick(walked->moves()));
    const Result plain =
        solve(*level_of("tiles", walked->level_text(), {.heuristic = "manhattan"}).start());
    std::array<int, 1> bound{};
    space.lower_bounds(detail::Space(*walked, context).start(), bound);
    ASSERT_LE(bound[0], optimum_of(plain)) << walked->level_text();
    gain += bound[0] - plain.statistics.start_bound.value();
  }
  EXPECT_GT(gain, 20);
}

TEST(Tiles, ParityAndFaultsAreNamed) {
  const auto result =
      solve(*level_of("tiles", "tiles\n0 2 1 3\n4 5 6 7\n8 9 10 11\n12 13 14 15\n").start());
  EXPECT_EQ(result.status, Status::unsolvable);
  EXPECT_EQ(result.statistics.expanded, 0U);
  EXPECT_EQ(error_of("tiles", "tiles\n0 1\n1 3\n"), "3: tile 1 is there twice");
  EXPECT_EQ(error_of("tiles", "tiles\n0 1\n2 4\n"), "3: expected a tile from 0 to 3, not '4'");
  EXPECT_THAT(error_of("tiles", "tiles\n0 1 2\n"), HasSubstr("2: a board is from 2x2 to 5x5"));
  EXPECT_THROW(level_of("tiles", "tiles\n0 1\n2 3\n").start()->play("U"), IllegalMove);
  EXPECT_EQ(level_of("tiles", "104 1 0 2 3 4 5 6 7 8\n").id, "104");
}

TEST(Tiles, EveryHeuristicFindsTheOptimumForAnyGoal) {
  Random random(5);
  for (int round = 0; round < 12; ++round) {
    const int columns = round % 2 == 0 ? 3 : 2;
    std::vector<int> tiles(columns == 3 ? 9 : 8);
    std::iota(tiles.begin(), tiles.end(), 0);
    random.shuffle(tiles);
    std::string grid;
    for (int place = 0; place < std::ssize(tiles); ++place)
      grid += std::to_string(tiles[place]) + (place % columns == columns - 1 ? "\n" : " ");
    std::string text = "tiles\n" + grid;
    const auto game = level_of("tiles", text.append("goal\n").append(grid)).start();
    EXPECT_TRUE(game->solved());
    for (int move = 0; move < 60; ++move) game->play(random.pick(game->moves()));
    const int optimum = optimum_of(solve(*game, {.algorithm = "bidirectional"}));
    for (const char* heuristic : {"manhattan", "linear-conflict", "pdb"}) {
      const auto start = level_of("tiles", game->level_text(), {.heuristic = heuristic}).start();
      EXPECT_EQ(optimum_of(solve(*start, {.algorithm = "idastar", .threads = 1})), optimum) << grid;
    }
  }
}

TEST(Tiles, TheGoalIsNamedAndCanBeChosen) {
  const std::string board = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n";
  const Level plain = level_of("tiles", "tiles\n" + board);
  EXPECT_EQ(plain.rules, "4x4, goal blank-first");
  EXPECT_EQ(plain.fingerprint, "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15");
  EXPECT_THAT(solve(*plain.start()).reason, HasSubstr("--set goal=blank-last solves it"));
  const Level chosen = level_of("tiles", "goal blank-first\n" + board, {{{"goal", "blank-last"}}});
  EXPECT_EQ(optimum_of(solve(*chosen.start())), 1);
  const std::string goal = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0\n";
  const std::vector<std::string> texts = {
      "goal: blank-last\ntiles\n" + board, board + "Goal blank last\n", board + "goal\n" + goal,
      "goal\n" + goal + "start\n" + board, "goal\n" + goal + board,     board + "\n" + goal};
  for (const std::string& text : texts)
    EXPECT_EQ(level_of("tiles", text).fingerprint, chosen.fingerprint) << text;
  EXPECT_EQ(level_of("tiles", board + goal).remarks.at(0).code, "ambiguous");
  EXPECT_EQ(error_of("tiles", board + "goal\n0 1\n2 3\n"),
            "6: the goal must be 4x4, as the board is");
  EXPECT_THROW(level_of("tiles", board, {{{"goal", "last"}}}), UsageError);
}

TEST(Tiles, EachFormIsReadWithItsOwnGoal) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> forms = {
      {"1 0 2/3 4 5/6 7 8",
       {"102345678", "1_2345678", "102\n345\n678", "1 x 2\n3 4 5\n6 7 8", "1 -1 2 3 4 5 6 7 8",
        "[[1, 0, 2], [3, 4, 5], [6, 7, 8]]", "[\n[1,0,2],\n[3,4,5],\n[6,7,8]\n]",
        "a = (1,0,2,3,4,5,6,7,8)", "1.0,0.0,2.0\n3.0,4.0,5.0\n6.0,7.0,8.0",
        "3x3: 1,0,2,3,4,5,6,7,8"}},
      {"1 0 2/3 4 5/6 7 8 goal blank-last",
       {"3\n1 0 2\n3 4 5\n6 7 8", "3\n1 0 2 3 4 5 6 7 8", "3 3\n1 0 2\n3 4 5\n6 7 8",
        "3x3:1,0,2,3,4,5,6,7,8"}},
      {"1 0 2/3 4 5 goal blank-last", {"3x2:1,0,2,3,4,5", "2 3\n1 0 2\n3 4 5"}},
      {"3 2/0 1/4 5/6 7", {"3 2\n0 1\n4 5\n6 7", "{{3,2},{0,1},{4,5},{6,7}}"}},
      {"1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15", {"1023456789ABCDEF"}}};
  for (const auto& [fingerprint, texts] : forms) {
    for (const std::string& text : texts) {
      EXPECT_EQ(level_of("tiles", text).fingerprint, fingerprint) << text;
      EXPECT_NE(adapter_named("tiles").recognise(Text(text)), Recognition::no) << text;
    }
  }
  EXPECT_THAT(error_of("tiles", "3\n0 1\n2 3"), HasSubstr("1: a board of this size has 9 tiles"));
  EXPECT_THAT(error_of("tiles", "4x4#123456"), HasSubstr("random seed"));
  EXPECT_THAT(error_of("tiles", "12345678"), HasSubstr("spreadsheet"));
}

TEST(Tiles, ADamagedTableIsBuiltAgain) {
  const Sandbox sandbox;
  const std::string command = "bench " + word(source_path("examples/tiles/eight.tiles")) +
                              " --algorithm idastar --cache kept --json";
  const Json first = sandbox.run(command).object();
  ASSERT_EQ(sandbox
                .shell("for f in kept/tables/*; do cp $f good; tr '\\1-\\7' '\\77' <good >$f; "
                       "done; ! cmp -s good $f")
                .code,
            0);
  const Json second = sandbox.run(command).object();
  EXPECT_EQ(second["status"].text(), "optimal");
  EXPECT_EQ(second["stats"]["generated"].integer(), first["stats"]["generated"].integer());
  EXPECT_EQ(sandbox.shell("cmp good $(ls kept/tables/* | tail -1)").code, 0);
}

TEST(Tiles, BenchNamesAHeuristicOnlyWhereItWasUsed) {
  const std::vector<Json> runs = Sandbox()
                                     .run("bench --heuristic manhattan --json " +
                                          word(source_path("examples/tiles/eight.tiles")) + " " +
                                          word(source_path("examples/game/levels/stripes.txt")))
                                     .objects();
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_EQ(runs[0]["heuristic"].text(), "manhattan");
  EXPECT_TRUE(runs[1]["heuristic"].is_null());
}

// Labels: corpus
TEST(TilesCorpus, KorfsInstancesGetTheirLengthsAndTheirCounts) {
  SKIP_WITHOUT_SHARED();
  const Sandbox sandbox;
  const std::string list = word(shared_path("search/korf100.txt"));
  const auto rows = read_table(shared_path("search/korf100.tsv"));
  const std::vector<Json> objects = sandbox.run("solve --json " + list).objects();
  ASSERT_EQ(objects.size(), rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const auto& row = rows[index];
    EXPECT_EQ(objects[index]["length"].dump(), row.at("optimal"));
    if (std::stoll(row.at("ida_generated")) > 10'000'000) continue;
    const Json counted =
        sandbox
            .run("solve --json --algorithm idastar --heuristic manhattan --threads 1 " + list +
                 "#id=" + row.at("id"))
            .object();
    EXPECT_EQ(counted["stats"]["generated"].dump(), row.at("ida_generated")) << row.at("id");
  }
}

}  // namespace
}  // namespace parproof::tests
