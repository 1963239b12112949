#include <algorithm>

#include "cli/game.hpp"
#include "parproof/detail/conformance_checks.hpp"
#include "parproof/explore.hpp"
#include "parproof/odds.hpp"
#include "parproof/verify.hpp"

// Faults that lay between the searches and what feeds them: notes, caches and plug-ins.

namespace parproof::tests {
namespace {

class Seams : public Game {
 protected:
  static std::string probe(const std::string& name = "probe") {
    return " --plugin " + word(built_path("examples/" + name + ".so"));
  }

  /// The status and the length.
  [[nodiscard]] std::string answer(const std::string& arguments) const {
    const Json object = run("solve --json " + arguments).object();
    return object["status"].text() + " " + object["length"].dump();
  }
};

TEST_F(Seams, TheCacheTellsApartStatesThatPrintAlike) {
  write("a.match3",
        "match3\nqueue abcacbbca\nmoves 1\ntarget 10\nb0 a0 c0 b1\nb1 c0 a0 b2\na0 b2 b0 a1\nc0 b0 "
        "a0 c0\n");
  EXPECT_EQ(answer("a.match3 --after 'swap 0,0 0,1; swap 0,0 0,1; remove 0,0'"), "unsolvable null");
  EXPECT_EQ(answer("a.match3 --after 'remove 0,0'"), "optimal 0");
}

TEST_F(Seams, ATableDoesNotOutliveItsRules) {
  write("a.lvl", "ring\n");
  EXPECT_EQ(answer("a.lvl" + probe()), "optimal 200");
  EXPECT_EQ(answer("a.lvl" + probe("mended")), "optimal 101");
}

TEST_F(Seams, ANoteMayNotPassThroughALostState) {
  write("a.lvl", "lava\n9 5\n");
  EXPECT_EQ(answer("a.lvl" + probe()), "optimal 5");
  EXPECT_THAT(verified("a.lvl" + probe()), ElementsAre("0", "bad-note a.lvl:2"));
}

TEST_F(Seams, ANoteMayJoinMoves) {
  write("a.lvl", "joined\n3\n");
  EXPECT_EQ(answer("a.lvl" + probe()), "optimal 3");
  EXPECT_EQ(answer("a.lvl --no-cache --node-limit 0" + probe()), "bounded 3");
}

TEST_F(Seams, AFalseAbilityCostsOnlyItsOwnLevel) {
  write("a.lvl", "careless\n");
  write("b.lvl", "careful\n");
  const Output output = run("solve a.lvl b.lvl" + probe());
  EXPECT_EQ(output.code, 2);
  EXPECT_THAT(
      output.err,
      HasSubstr("a.lvl: the puzzle's ability 'undoable' is false: a move leads from '0' to '2'"));
  EXPECT_THAT(output.out, HasSubstr("optimal: 3 moves"));
}

// Labels: heavy
TEST_F(Seams, DeepSearchStaysWithinAnyStack) {
  write("a.lvl", "chain\n");
  for (const std::string stack : {"unlimited", "1024"}) {
    const Output output =
        shell("ulimit -s " + stack +
              "; parproof solve a.lvl --algorithm idastar --threads 2 --no-cache" + probe());
    EXPECT_EQ(output.code, 3) << output.err;
    EXPECT_THAT(output.out, HasSubstr("memory-limit"));
  }
}

TEST_F(Seams, APluginWithOtherHeadersIsRefused) {
  for (const char* name : {"outdated", "stamped"}) {
    const Output output = run("puzzles" + probe(name));
    EXPECT_EQ(output.code, 2);
    EXPECT_THAT(output.err, HasSubstr("other headers than this program was; build it again"));
  }
}

// Labels: heavy
TEST_F(Seams, AutoEndsWhereBreadthFirstSearchDoes) {
  // Every move is a cycle of three, so a swap cannot be mended. `Illegal` rules out group theory.
  std::string text = "Set A 9 1\nSet B 2 1\nSolved\nEnd\n";
  std::string chosen = "000000111";
  for (int number = 0; number < 84; ++number, std::ranges::next_permutation(chosen)) {
    std::string move = "1 2 3 4 5 6 7 8 9";
    std::swap(move[2 * chosen.find('1')], move[2 * chosen.rfind('1')]);
    std::swap(move[2 * chosen.find('1')], move[2 * chosen.find('1', chosen.find('1') + 1)]);
    text.append("Move M")
        .append(1, static_cast<char>('A' + (number / 26)))
        .append(1, static_cast<char>('A' + (number % 26)));
    text.append("\nA\n").append(move).append("\nEnd\n");
  }
  write("a.tws", text + "Illegal B 1 2\nScramble s\nA\n2 1 3 4 5 6 7 8 9\nEnd\n");
  EXPECT_EQ(answer("a.tws --memory-limit 8M --threads 1 --node-limit 1e7"), "unsolvable null");
}

// Labels: heavy
TEST_F(Seams, TheHardestLevelIsTheHardestThatCanBeWritten) {
  write("rim.seq", "sequence\nperimeter\n3 - -\n2 1 -\n- - -\n");
  const Output output = run("generate rim.seq --length hardest --output new --json");
  ASSERT_EQ(output.code, 0) << output.err;
  const std::int64_t length = output.object()["length"].integer();
  EXPECT_EQ(answer("new"), "optimal " + std::to_string(length));
  EXPECT_EQ(run("generate rim.seq --output more --length " + std::to_string(length + 1)).code, 1);
}

TEST_F(Seams, EveryResultSaysWhatItReliesOnAndCanBeCrossChecked) {
  const std::string level = word(source_path("examples/game/levels/roundabout.txt"));
  EXPECT_EQ(run("solve --json --algorithm bfs " + level).object()["relies_on"].dump(), "[]");
  const Json first = run("solve --json " + level).object();
  EXPECT_THAT(first["relies_on"].texts(), ::testing::Contains("reversible"));
  EXPECT_TRUE(first["cross_checked"].is_null());
  const Json again = run("verify --json --cross-check " + level).object();
  EXPECT_TRUE(again["cached"].is_true() && again["cross_checked"].is_true());
  EXPECT_EQ(again["relies_on"].dump(), first["relies_on"].dump());
  EXPECT_EQ(
      run("solve --json --cross-check --node-limit 5 " + level).object()["cross_checked"].dump(),
      "false");
}

TEST_F(Seams, ProgramsCanVerifyExploreAndAskForOdds) {
  pack("A1 one 1 2 3\nA2 two 1 3 4\nA3 three 3 5 9\nA4 four 1 2 3\n");
  std::vector<std::string> codes;
  for (const Verified& each : verify({{path("game").string()}})) {
    for (const Finding& finding : each.findings) codes.push_back(finding.code);
  }
  EXPECT_THAT(codes, ElementsAre("par-unreachable", "missing-level"));
  EXPECT_EQ(explore(*level_of("dice", ring_level(2)).start()).solutions->length, 2);
  EXPECT_NEAR(*race_odds(*level_of("snakes", "snakes 6").race).exact->mean, 6, 1e-9);
  const Level lucky =
      level_of("match3", read_file(source_path("examples/match3/lucky_dip.match3")));
  EXPECT_EQ(playtest(*lucky.start(), {{PlayerPolicy::greedy}, 7}).policies.at(0).scores.size(), 7U);
}

TEST_F(Seams, ConformanceRunsOnRealLevelsAndNamesTheirFaults) {
  const std::vector<std::string> paths = {path("game").string()};
  const auto check = [&] {
    return detail::conformance::run_check("NotesSolveAndAreReadBack", adapter_named("dice"), paths);
  };
  EXPECT_EQ(check().fault, "");
  write("game/levels/two.txt", ring_level(2) + "R0\n");
  EXPECT_THAT(check().fault,
              ::testing::ContainsRegex("the note on line .* is wrong.*\nin .*two.txt:1"));
}

}  // namespace
}  // namespace parproof::tests
