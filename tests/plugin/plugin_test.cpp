#include "bench/runs.hpp"
#include "cli/game.hpp"
#include "parproof/search.hpp"
#include "parproof/solve.hpp"

namespace parproof::tests {
namespace {

class Plugins : public Game {
 protected:
  static std::string with(const std::string& name) {
    return " --plugin " + word(built_path("examples/" + name + ".so"));
  }

  const std::string jams = word(source_path("examples/rush_hour/jams.rush"));
  const std::string stripes = word(source_path("examples/game/levels/stripes.txt"));
};

TEST_F(Plugins, EveryCommandWorksOnANewPuzzle) {
  const std::string plugin = with("rush_hour");
  EXPECT_EQ(run("solve " + jams).code, 2);
  EXPECT_THAT(run("puzzles" + plugin).out, HasSubstr("rush-hour"));
  EXPECT_THAT(run("verify --strict " + jams + plugin).out, HasSubstr("optimal): 0 errors"));
  write("a.rush", "rush-hour\nfirst 3 ....../...B../AA.B../....../....../......\nsecond 1 A\n");
  EXPECT_THAT(verified("a.rush" + plugin),
              ElementsAre("2", "par-beatable a.rush:2", "invalid a.rush:3"));
  EXPECT_TRUE(run("replay 'a.rush#id=first' B-1 A+4 --json" + plugin).object()["solved"].is_true());
  EXPECT_EQ(run("explore a.rush#1 --json" + plugin).object()["optimal_solutions"].integer(), 3);
  EXPECT_THAT(run("stars a.rush#1" + plugin).out, HasSubstr("1 a#id=first 2 3 4"));
  EXPECT_THAT(run("audit a.rush#1" + plugin).out,
              HasSubstr("1 move (-1)            without car B"));
  EXPECT_EQ(run("solve a.rush#1 --forbid 'B*'" + plugin).code, 1);
  EXPECT_EQ(run("explore a.rush#1 --near 0 --json" + plugin).object()["states"].integer(), 7);
  EXPECT_GT(run("rank a.rush#1 --json" + plugin).object()["difficulty"].number(), 0);
  EXPECT_THAT(shell("echo hint | parproof play a.rush#1" + plugin).out,
              HasSubstr("optimal: 2 moves"));
  EXPECT_EQ(run("report a.rush#1 --output a.html" + plugin).code, 0);
  EXPECT_EQ(run("bench a.rush#1 --algorithm bfs,idastar" + plugin).code, 0);
  EXPECT_THAT(run("generate a.rush#1 --length 3 --output new" + plugin).err,
              HasSubstr("cannot make rush-hour levels"));
  EXPECT_EQ(run("solve --json " + word(source_path("examples/skeleton/first.halving#1")) +
                with("skeleton"))
                .object()["length"]
                .integer(),
            5);
}

TEST_F(Plugins, WhatIsNoPluginForThisVersionIsRefused) {
  for (const auto& [flags, message] :
       {std::pair(with("skeleton") + with("skeleton"), "already a puzzle called 'halving'"),
        std::pair(std::string(" --plugin game/levels/one.txt"), "cannot be loaded")}) {
    const Output output = run("puzzles" + flags);
    EXPECT_EQ(output.code, 2);
    EXPECT_THAT(output.err, HasSubstr(message));
  }
}

TEST_F(Plugins, AnAlgorithmAndAHeuristicRunOnBuiltInPuzzles) {
  const auto solved = [&](const std::string& flags) {
    return run("solve --json " + stripes + with("searches") + flags).object();
  };
  const Json own = solved(" --algorithm best-first:w=1");
  EXPECT_EQ(own["status"].text() + own["length"].dump(), "optimal4");
  EXPECT_GT(own["stats"]["counters"]["popped"].integer(), 4);
  EXPECT_THAT(solved(" --algorithm best-first:w=0")["error"]["message"].text(),
              HasSubstr("w must be"));
  EXPECT_EQ(run("solve " + stripes + with("searches") + " --algorithm best-first:x=3").code, 2);
  for (const std::string algorithm : {"astar", "idastar", "best-first"}) {
    const Json blind = solved(" --heuristic blind --algorithm " + algorithm);
    EXPECT_EQ(blind["status"].text() + blind["length"].dump(), "optimal4");
    EXPECT_GT(blind["stats"]["expanded"].integer(),
              solved(" --algorithm " + algorithm)["stats"]["expanded"].integer());
  }
}

TEST(OutsideAlgorithm, CannotPassOffAFalseSolution) {
  const auto cheat = [](Search& search) {
    std::vector<Word> path = search.start();
    std::ranges::copy(search.goals(), std::back_inserter(path));
    search.offer(path);
  };
  const Extensions extensions{{{"cheat", "", cheat}}};
  EXPECT_THROW(solve(*level_of("dice", ring_level(3)).start(),
                     {.algorithm = "cheat", .extensions = &extensions}),
               std::logic_error);
}

TEST_F(Plugins, WeightedSearchIsBoundedAndWithinItsWeight) {
  const std::string level = word(source_path("examples/game/levels/roundabout.txt"));
  const Output output = run("solve --json --weight 2.5 " + level);
  EXPECT_EQ(output.code, 0);
  const Json object = output.object();
  EXPECT_EQ(object["status"].text(), "bounded");
  EXPECT_LE(object["lower_bound"].integer(), 6);
  EXPECT_LE(object["length"].number(), 2.5 * object["lower_bound"].number());
  EXPECT_EQ(run("solve --weight 2 --algorithm bfs " + level).code, 2);
}

using Bench = Plugins;

TEST_F(Bench, RunsEveryCombinationAndWritesEachRun) {
  write("=odd.txt", ring_level(2, 3));
  const std::string command =
      "bench game =odd.txt --algorithm bfs,idastar:table=1M,prune=no,best-first --threads 1,2 "
      "--repeat 2" +
      with("searches");
  const Output output = run(command + " --csv runs.csv --report plots.html");
  EXPECT_EQ(output.code, 0) << output.err;
  EXPECT_THAT(output.out,
              ::testing::ContainsRegex("idastar:table=1M,prune=no, 2 threads +4/4 +2.00"));
  const std::string table = read("runs.csv");
  EXPECT_EQ(std::ranges::count(table, '\n'), 1 + (4 * 3 * 2 * 2));
  EXPECT_THAT(table, HasSubstr("peak_resident_bytes,popped,"));
  EXPECT_THAT(table, HasSubstr("\n'=odd.txt,dice,\"idastar:table=1M,prune=no\",,2,2,optimal,2,2,"));
  EXPECT_THAT(read("plots.html"), HasSubstr("<title>game/levels/two.txt</title>"));
  const Json first = run(command + " --json").objects().at(0);
  EXPECT_GT(first["stats"]["peak_resident_bytes"].integer(), 1 << 20);
  EXPECT_THAT(first["build"].text(), HasSubstr("parproof"));
}

TEST_F(Bench, MeansAreOverTheLevelsThatAllSolved) {
  const Output output =
      run("bench game " + stripes + " --algorithm bfs,bidirectional --node-limit 60");
  EXPECT_THAT(output.out, ::testing::ContainsRegex("bfs +3/4 +2.00.*\nbidirectional +4/4 +2.00"));
  EXPECT_THAT(output.out, HasSubstr("the 3 levels that all solved"));
}

TEST_F(Bench, AnOutsideAlgorithmThatEndsWithoutAProofHasSolved) {
  const Output output = run("bench " + word(source_path("examples/tiles/eight.tiles")) +
                            with("searches") + " --algorithm best-first:w=2");
  EXPECT_EQ(output.code, 0);
  EXPECT_THAT(output.out, ::testing::ContainsRegex("best-first:w=2 +1/1"));
}

TEST(BenchRuns, ContradictionsAreFound) {
  const auto run = [](const char* status, int bound, std::optional<int> length) {
    return Json::object({{"contender", status},
                         {"status", status},
                         {"objective", "fewest-moves"},
                         {"lower_bound", bound},
                         {"length", length},
                         {"cost", length},
                         {"moves", length ? Json::array() : Json()}});
  };
  const auto disagree = [](const std::vector<Json>& runs) {
    return !workflow::find_disagreement(runs).empty();
  };
  EXPECT_FALSE(disagree({run("optimal", 5, 5), run("bounded", 3, 8), run("unknown", 5, {})}));
  EXPECT_TRUE(disagree({run("optimal", 5, 5), run("optimal", 6, 6)}));
  EXPECT_TRUE(disagree({run("bounded", 3, 8), run("unsolvable", 0, {})}));
}

}  // namespace
}  // namespace parproof::tests
