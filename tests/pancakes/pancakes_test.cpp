#include "cli/game.hpp"
#include "parproof/detail/conformance_checks.hpp"
#include "parproof/plugin.hpp"

// Pancakes, heavy tiles, and what researchers do with them.

namespace parproof::tests {
namespace {

TEST(Pancakes, AFlipAndItsUndoingCostDifferently) {
  for (const char* text : {"pancakes\ncost heavy\n2 0 1", "pancakes\ncost: Heavy\n3,1,2"}) {
    const auto game = level_of("pancakes", text).start();
    EXPECT_EQ(game->play("3").cost, 2);
    EXPECT_EQ(game->play("3").cost, 3);
    EXPECT_EQ(solve(*game).cost, 3);
  }
  EXPECT_THAT(error_of("pancakes", "pancakes\n0 1 1"), HasSubstr("2: pancake 2 is missing"));
}

TEST(Pancakes, WeakerGapsSearchMoreForTheSameAnswer) {
  for (const std::string cost : {"unit", "heavy"}) {
    for (const char* algorithm : {"astar", "bae", "idastar", "bts"}) {
      const auto solved = [&](const char* heuristic) {
        return solve(
            *level_of("pancakes", "pancakes\n3 6 1 4 0 5 2", {{{"cost", cost}}, heuristic}).start(),
            {.algorithm = algorithm, .threads = 1, .cross_check = true});
      };
      const auto strong = solved("gap");
      const auto weak = solved("gap-3");
      EXPECT_TRUE(strong.cross_checked == true && weak.cross_checked == true);
      EXPECT_EQ(weak.cost, strong.cost);
      EXPECT_LT(weak.statistics.start_bound, strong.statistics.start_bound);
      EXPECT_GT(weak.statistics.expanded, strong.statistics.expanded);
    }
  }
}

TEST(HeavyTiles, TablesOfCostsAgreeWithPlainSearch) {
  for (const char* board :
       {"tiles\n3 1 2\n6 4 0\n7 8 5", "tiles\n4 3 2\n7 0 1\n6 5 8", "tiles\n7 2 0 1\n4 5 6 3",
        "tiles\n4 1 3\n7 2 6\n5 8 0\ngoal blank-last"}) {
    const auto start = level_of("tiles", board, {{{"cost", "heavy"}}}).start();
    const auto tables = solve(*start, {.algorithm = "bts", .cross_check = true});
    EXPECT_EQ(tables.cross_checked, true);
    EXPECT_EQ(solve(*start, {.algorithm = "bae"}).cost, tables.cost);
  }
}

/// One road of three moves that cost 2 each, with a bound that takes them to cost 3.
struct Overcharged {
  using State = int;
  using Move = int;
  static constexpr Abilities abilities = {Ability::costed, Ability::bounded};

  static State start() { return 3; }
  static bool solved(State state) { return state == 0; }
  static int cost(State /*state*/, Move /*move*/) { return 2; }
  static int lower_bound(State state) { return 3 * state; }

  static void successors(State state, const auto& emit) {
    if (state > 0) emit(1, state - 1);
  }

  static Step play(State& state, std::string_view /*text*/) {
    --state;
    return {"on"};
  }

  static std::string move_text(State /*state*/, Move /*move*/) { return "on"; }
  static std::string state_text(State state) { return std::to_string(state) + " to go"; }
  static std::string level_text(State /*state*/) { return "road"; }
  static Picture picture(State /*state*/) { return {1, {{}}}; }
  static AdapterInfo info() { return {"road", "", "on"}; }
  static std::string sample_level(Random& /*random*/) { return "road"; }

  static std::vector<Level> read(const Text& /*text*/, const Settings& /*settings*/) {
    return {{.start = [] { return make_position(Overcharged{}); }}};
  }
};

TEST(CostConformance, CatchesABoundThatOverestimatesCosts) {
  const PuzzleAdapter<Overcharged> adapter;
  EXPECT_EQ(detail::conformance::run_check("PlayedMovesAreTheSearchedOnes", adapter, {}).fault, "");
  EXPECT_THAT(detail::conformance::run_check("BoundsNeverOverestimate", adapter, {}).fault,
              HasSubstr("gives 9 for '3 to go', where 6 is enough"));
}

using CostBench = Game;

TEST_F(CostBench, TakesRangesAndWeightsAndCreditsFairly) {
  write("p.txt", "pancakes\ncost heavy\n1 0 2\n3 1 4 0 2\n2 4 1 3 0\n0 2 1\n");
  EXPECT_THAT(levels_of("solve 'p.txt#2-3' 'p.txt#3-4'"),
              ElementsAre("p.txt#2", "p.txt#3", "p.txt#4"));
  EXPECT_EQ(run("solve 'p.txt#3-5'").code, 2);
  const Output output =
      run("bench 'p.txt#2-3' --algorithm astar,idastar,bfs --heuristic gap,gap-1 --weight 1,2 "
          "--csv runs.csv");
  EXPECT_THAT(output.out, ::testing::ContainsRegex("astar gap-1, weight 2 +2/2 +[0-9]"));
  EXPECT_THAT(output.out, ::testing::ContainsRegex("\nidastar gap +2/2 +[0-9].*\nbfs +0/2\n"));
  const std::string table = read("runs.csv");
  EXPECT_THAT(table,
              HasSubstr("build,machine,id,weight,stopped_by,cost,start_bound,generated_onward,"));
  EXPECT_EQ(std::ranges::count(table, '\n'), 1 + (2 * 7));
  const Json counts = run("solve --json 'p.txt#2' --algorithm astar").object()["stats"];
  EXPECT_EQ(counts["generated_onward"].integer(), (3 * counts["expanded"].integer()) + 2);
}

// Labels: corpus
TEST(PancakesCorpus, StacksGetTheirOptima) {
  SKIP_WITHOUT_SHARED();
  for (const std::string name : {"pancake10-heavy", "pancake16", "pancake20"}) {
    for (const auto& row : read_table(shared_path("search/" + name + ".tsv"))) {
      if (row.at("optimal_cost").empty()) continue;
      const Level level = level_of("pancakes", "pancakes\n" + row.at("stack"),
                                   {{{"cost", name.ends_with("heavy") ? "heavy" : "unit"}}});
      const auto result = solve(*level.start());
      EXPECT_EQ(result.status, Status::optimal);
      EXPECT_EQ(std::to_string(*result.cost), row.at("optimal_cost"));
      EXPECT_EQ(std::to_string(*result.statistics.start_bound), row.at("gap"));
    }
  }
}

// Labels: corpus
TEST(HeavyTilesCorpus, TheEasierOfKorfsInstancesGetTheirCosts) {
  SKIP_WITHOUT_SHARED();
  const auto levels = adapter_named("tiles").read(
      Text(read_file(shared_path("search/korf100.txt"))), {{{"cost", "heavy"}}});
  for (const auto& row : read_table(shared_path("search/korf100-heavy.tsv"))) {
    if (row.at("astar_expanded").empty()) continue;
    const auto result =
        solve(*levels.at(std::stoi(row.at("id")) - 1).start(), {.algorithm = "bts"});
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(std::to_string(*result.cost), row.at("optimal_cost"));
  }
}

}  // namespace
}  // namespace parproof::tests
