#include "cli/game.hpp"

namespace parproof::tests {
namespace {

using Explore = Game;

const std::string loopover = "3\n3\nBASIC|BASIC|NONE\n0,1,2,3,4,5,6,7,8\n1,2,0,3,4,5,6,7,8\n";

// Labels: heavy
TEST_F(Explore, CountsALoopoverAsPublished) {
  write("loopover.txt", loopover);
  for (const std::string mode : {"", " --counts"}) {
    const Json object = run("explore loopover.txt --whole --json" + mode).object();
    EXPECT_EQ(object["per_depth"].dump(), "[1,12,96,736,5208,28674,89497,54741,2475]");
    EXPECT_EQ(object["transitions"].integer(), 12 * 181440);
    EXPECT_TRUE(object["complete"].is_true());
  }
}

TEST_F(Explore, MarksPartialFigures) {
  write("loopover.txt", loopover);
  for (const char* flags : {"--node-limit 50", "--node-limit 50 --counts", "--memory-limit 300K"}) {
    const Output output = run(std::string("explore loopover.txt --json ") + flags);
    EXPECT_EQ(output.code, 3);
    EXPECT_EQ(output.object()["complete"].dump(), "false");
    EXPECT_GT(output.object()["states"].integer(), 12);
  }
}

TEST_F(Explore, ListsAndExports) {
  const Output output =
      run("explore game/levels/two.txt --list 5 --dot a.dot --graphml a.xml --hints a.csv "
          "--only-optimal");
  EXPECT_THAT(output.out,
              HasSubstr("optimal solutions    1, of 2 moves\n                       R0 R0\n"));
  EXPECT_THAT(read("a.dot"), HasSubstr(R"(0 -> 1 [label="R0", penwidth=3];)"));
  EXPECT_THAT(read("a.dot"), Not(HasSubstr("R0'")));
  EXPECT_THAT(read("a.xml"),
              HasSubstr(R"(<data key="kind">solution</data><data key="depth">2</data>)"));
  EXPECT_THAT(read("a.csv"), HasSubstr("state,move,moves_left\n1 0 0 0 0 0 0,R0,2\n"));
  EXPECT_THAT(read("a.csv"), HasSubstr("0 0 0 1 0 0 0,R0',1\n"));
}

// Labels: corpus
TEST(ExploreCorpus, CountsTheStatesOfSequenceLevels) {
  SKIP_WITHOUT_SHARED();
  const Sandbox sandbox;
  int checked = 0;
  for (const auto& row : read_table(shared_path("sequence/expected.tsv"))) {
    if (!parse_integer(row.at("states"))) continue;
    for (const std::string mode : {"", " --counts"}) {
      const Output output = sandbox.run(
          "explore --json " + word(shared_path("sequence/levels") / row.at("level")) + ".*" + mode);
      EXPECT_EQ(output.object()["states"].dump(), row.at("states")) << row.at("level");
    }
    ++checked;
  }
  EXPECT_GT(checked, 5);
}

using Play = Game;

TEST_F(Play, TakesMovesAndWordsAndComparesWithTheOptimum) {
  write("typed", "undo\nR4\nmoves\nR0'\nhint\nUNDO\nR0'\nR0 R0\nR0\nR0\n");
  const Output output = run("play game/levels/two.txt < typed");
  EXPECT_EQ(output.code, 0);
  for (const char* said :
       {"nothing to undo", "'R4' is illegal: there is no row 4", "R0 R0' C0",
        "Try R0 (optimal: 3 moves)", "Solved in 4 moves", "The optimum is 2 moves: R0 R0"}) {
    EXPECT_THAT(output.out, HasSubstr(said));
  }
  EXPECT_THAT(shell("echo R0 R0 | parproof play game/levels/two.txt").out,
              HasSubstr("That is the optimum"));
  EXPECT_THAT(shell("echo quit | parproof play game/levels/two.txt").out,
              HasSubstr("Stopped after 0 moves"));
}

class Generate : public Game {
 protected:
  /// The optima of what was written, once it has passed `verify --strict`.
  [[nodiscard]] std::vector<int> generated(const std::string& arguments, int code = 0) const {
    const Output output = shell("rm -rf new; parproof generate --output new " + arguments);
    EXPECT_EQ(output.code, code) << output.err;
    const Output verified = run("verify new --strict --json");
    EXPECT_EQ(verified.code, 0) << verified.out;
    std::vector<int> optima;
    for (const Json& object : verified.objects())
      optima.push_back(static_cast<int>(object["length"].integer()));
    return optima;
  }
};

TEST_F(Generate, WritesLevelsOfEveryKindWithTheOptimumAsked) {
  write("a.txt", loopover);
  write("a.kami", "kami squares\nlimit 1\nRRBB\nRGGB\nRGGB\nBBRR\n");
  write("a.seq", "sequence\nminimum 2\nperimeter no\n1 2 3\n- - 4\n- - -\n");
  write("a.match3", "match3\nqueue abcbcaacb\nmoves 3\ntarget 70\na0 b0 c0\nb0 a0 b0\nc0 c0 b0\n");
  for (const std::string model : {"a.txt", "a.kami", "a.seq"}) {
    EXPECT_THAT(generated(model + " --length 3 --count 2 --pack new"), ElementsAre(3, 3)) << model;
    EXPECT_THAT(read("new/packs/new.txt"), HasSubstr("2 a_3_02 3 4 6"));
  }
  EXPECT_THAT(generated("a.match3 --length 2 --count 2"), ElementsAre(2, 2));
  EXPECT_THAT(generated("a.match3 --length 2 --set moves=3"), ElementsAre(2));
  EXPECT_THAT(generated("a.kami --length 3 --symmetric --unique --seed 1"), ElementsAre(3));
  EXPECT_THAT(generated("a.txt --length hardest"), ElementsAre(8));
}

TEST_F(Generate, VariesGraphsAndKeepsTheirTarget) {
  const std::string model = word(source_path("examples/kami/two_fronts.kami"));
  EXPECT_THAT(generated(model + " --length 2"), ElementsAre(2));
  EXPECT_EQ(run("generate --length 2 --output blue --set target=blue " + model).code, 0);
  EXPECT_EQ(shell("grep -x 'target blue' blue/*").code, 0);
}

TEST_F(Generate, SaysWhenFewerExistAndCountsSymmetricStartsOnce) {
  EXPECT_THAT(generated("game/levels/two.txt --length 3 --count 5", 1), ElementsAre(3));
  const Output none = run("generate game/levels/two.txt --length 4 --output none");
  EXPECT_EQ(none.code, 1);
  EXPECT_THAT(none.err, HasSubstr("only 0 of the 1 new level asked for exist"));
}

TEST_F(Generate, UniqueAllowsOnlyMovesThatCommute) {
  // Two rows that turn either way are one solution in two orders; half a turn of one row is two.
  write("a.txt", "2\n4\nBASIC|WIDE 4|ARROWS\n0,1,2,H 3,4,5,6,7\n0,1,2,H 3,4,5,6,7\n");
  EXPECT_EQ(generated("a.txt --length 2 --count 9", 1).size(), 4U);
  EXPECT_EQ(generated("a.txt --length 2 --count 9 --unique", 1).size(), 2U);
}

TEST_F(Generate, IsRepeatableAndNeverWritesOverAFile) {
  write("a.txt", loopover);
  for (const std::string seed : {"1", "1", "2"}) {
    EXPECT_EQ(run("generate a.txt --length 4 --output new --seed " + seed).code, 0);
  }
  EXPECT_EQ(read("new/a_4_01.txt"), read("new/a_4_02.txt"));
  EXPECT_NE(read("new/a_4_01.txt"), read("new/a_4_03.txt"));
}

TEST_F(Explore, AReportIsOneFileInWhichTextStaysText) {
  write("game/packs/main.txt", "</script><!-- <img src=x>\nA1 one 1 2 3\n");
  EXPECT_EQ(run("report game --output report.html").code, 0);
  const std::string page = read("report.html");
  EXPECT_THAT(page, HasSubstr(R"(\u003c/script>\u003c!-- \u003cimg src=x>)"));
  EXPECT_THAT(page, HasSubstr(R"("verdict":"optimal: 3 moves")"));
  EXPECT_THAT(page, Not(HasSubstr("<img")));
}

}  // namespace
}  // namespace parproof::tests
