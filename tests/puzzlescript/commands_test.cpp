#include "puzzlescript/games.hpp"

namespace parproof::tests {
namespace {

class ScriptCommands : public ::testing::Test, public Sandbox {
 protected:
  [[nodiscard]] Json solved(const Script& script, const std::string& flags = "") const {
    write("game.txt", script.text());
    return run("solve game.txt --json " + flags).object();
  }

  const std::string example_ = word(source_path("examples/puzzlescript/glasshouse.txt"));
};

TEST_F(ScriptCommands, VerifyTakesEveryLevelAndWarnsOnce) {
  write("games/game.txt",
        Script{push_rule + "[ a b ] -> [ c ]", "pat//message next//pta", "all t on a"}.text());
  const Output output = run("verify games");
  EXPECT_EQ(output.code, 1);
  EXPECT_THAT(output.out, HasSubstr("game.txt:44: error: this level cannot be solved"));
  EXPECT_THAT(output.out, HasSubstr("game.txt:36: warning: this rule is dropped"));
  EXPECT_THAT(output.out, HasSubstr("2 levels (1 optimal, 1 unsolvable): 1 error, 1 warning"));
  EXPECT_THAT(run("solve 'games/game.txt#2'").out, HasSubstr("level 2 at line 44"));
}

TEST_F(ScriptCommands, AGameWithNoWayToWinIsUnsolvableAtOnce) {
  const Json result = solved({push_rule});
  EXPECT_EQ(result["status"].text(), "unsolvable");
  EXPECT_EQ(result["reason"].text(), "the game has neither a win condition nor a `win` command");
  EXPECT_EQ(result["stats"]["expanded"].number(), 0);
}

TEST_F(ScriptCommands, ChanceAndRealTimeAreNeverProved) {
  const std::string rules = push_rule + "[ > player | c ] -> [ player | random ab ]";
  for (const std::string flags : {"", "--algorithm bfs", "--top 3", "--cross-check"}) {
    const Json result = solved({rules, "cpat", "all t on a"}, flags);
    EXPECT_EQ(result["status"].text(), "bounded");
    EXPECT_EQ(result["lower_bound"].number(), 0);
    EXPECT_EQ(result["reason"].text(), "the rule on line 36 can draw a random number");
  }
  // Only a lucky draw wins this one.
  EXPECT_EQ(solved({rules, "pct", "all t on a"})["status"].text(), "unknown");
  EXPECT_THAT(run("verify game.txt").out, HasSubstr("not known: the rule on line 36"));
  EXPECT_THAT(run("explore game.txt").err, HasSubstr("the rule on line 36"));
  EXPECT_EQ(run("report game.txt --output page.html").err, "");
  EXPECT_EQ(solved({rules, "pat#c", "all t on a"})["status"].text(), "optimal");
  EXPECT_THAT(solved({push_rule, "pta", "all t on a", "realtime_interval 1"})["reason"].text(),
              HasSubstr("real time"));
  EXPECT_EQ(solved({"[ a ] -> [ up a down b ]", "pa", "no a"})["status"].text(), "unknown");
}

TEST_F(ScriptCommands, ALongChainObeysTheTimeLimit) {
  // A binary counter: `t` is the carry, `a` a zero and `b` a one.
  Script counter{
      "[ action player ] -> [ player u ]\nright [ player u | ab ] -> [ player u | ab t ] again\n"
      "right [ b t | ab ] -> [ a | ab t ]\n[ a t ] -> [ b ]",
      "p" + std::string(60, 'a'), "no a"};
  EXPECT_EQ(solved(counter, "--time-limit 0.05")["stopped_by"].text(), "time-limit");
  counter.level = "paaaaaaaaaa";
  EXPECT_EQ(solved(counter)["length"].number(), 1);
}

TEST_F(ScriptCommands, AnyFindsAWayWhereProofIsOutOfReach) {
  const Script hall{
      push_rule,
      "p.........../..a...a..a../............/..a...a..a../............/............/tt...tt...tt",
      "all t on a"};
  EXPECT_EQ(solved(hall, "--algorithm bfs --node-limit 50000")["status"].text(), "unknown");
  const Json result = solved(hall, "--any --node-limit 50000");
  EXPECT_EQ(result["status"].text(), "bounded");
  EXPECT_EQ(result["algorithm"].text(), "novelty");
}

TEST_F(ScriptCommands, AProofThatSkipsDeadEndsSaysSo) {
  const Script cramped{push_rule, "#t.t/.a#./.a../p...", "all t on a"};
  const Json result = solved(cramped, "--cross-check");
  const Json plain = solved(cramped, "--algorithm bfs");
  EXPECT_EQ(result["status"].text(), plain["status"].text());
  EXPECT_EQ(result["cross_checked"].dump(), "true");
  EXPECT_EQ(result["relies_on"].dump(), R"(["deadlocks"])");
  EXPECT_EQ(plain["relies_on"].dump(), "[]");
  EXPECT_LT(result["stats"]["expanded"].number(), plain["stats"]["expanded"].number());
}

TEST_F(ScriptCommands, ReplayListsTheObjects) {
  write("game.txt", Script{push_rule, "pat"}.text());
  EXPECT_EQ(run("replay game.txt R tick --json").object()["objects"].dump(),
            R"([[["background"],["background","hero"],["a","background","t"]]])");
}

TEST_F(ScriptCommands, PlayTakesTheArrowKeys) {
  const Output output =
      shell(R"(printf '\033[B\033[C\033OA\033[C\n\033[A\033[D\033[B\n' | parproof play )" +
            example_ + "#1");
  EXPECT_THAT(output.out, HasSubstr(" #  P  L  -  -  -  # "));
  EXPECT_THAT(output.out, HasSubstr("That is the optimum."));
}

// Labels: heavy
TEST_F(ScriptCommands, TheExampleIsProvedDrawnAndVaried) {
  EXPECT_THAT(run("verify --strict --cross-check " + example_).out,
              HasSubstr("3 optimal, 3 cross-checked"));
  EXPECT_EQ(run("report --output page.html " + example_).code, 0);
  EXPECT_THAT(read("page.html"),
              HasSubstr(R"("sprite":["#2f484e","#2f484e","#2f484e","#2f484e","#000000",)"));
  EXPECT_EQ(run("generate " + example_ + "#1 --length 5 --output new").code, 0);
  EXPECT_THAT(run("solve new").out, HasSubstr("optimal: 5 moves"));
}

}  // namespace
}  // namespace parproof::tests
