#include "cli/levels.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

class SolveCommand : public ::testing::Test, public Sandbox {
 protected:
  SolveCommand() {
    write("two.txt", ring_level(2));
    write("impossible.txt", impossible_level);
    write("hard.txt", hard_level);
    write("bad.txt", "2\n2\nGAER|BASIC|NONE\n0,1,2,3\n0,1,2,3\n");
  }
};

TEST_F(SolveCommand, PrintsTheRulesTheVerdictAndTheMoves) {
  const Output output = run("solve two.txt");
  EXPECT_EQ(output.code, 0);
  EXPECT_THAT(output.out, HasSubstr("rows BASIC"));
  EXPECT_THAT(output.out, HasSubstr("  optimal: 2 moves\n  R0 R0\n"));
  EXPECT_THAT(run("solve two.txt --show").out, HasSubstr("2. R0\n     0  0  1  0"));
  EXPECT_THAT(run("solve two.txt --show").out, Not(HasSubstr("\x1b")));
}

TEST_F(SolveCommand, JsonHasTheFixedFields) {
  const Json object = run("solve two.txt --json --algorithm bidirectional").object();
  EXPECT_EQ(object["level"].text(), "two.txt");
  EXPECT_EQ(object["puzzle"].text(), "dice");
  EXPECT_EQ(object["status"].text(), "optimal");
  EXPECT_EQ(object["length"].integer(), 2);
  EXPECT_EQ(object["lower_bound"].integer(), 2);
  EXPECT_THAT(object["moves"].texts(), ElementsAre("R0", "R0"));
  EXPECT_EQ(object["algorithm"].text(), "bidirectional");
  for (const char* name : {"expanded", "generated", "stored", "seconds", "peak_bytes"}) {
    EXPECT_GT(object["stats"][name].number(), 0) << name;
  }
}

TEST_F(SolveCommand, TheWorstExitCodeWinsAndNoFileStopsTheOthers) {
  EXPECT_EQ(run("solve hard.txt two.txt --node-limit 100").code, 3);
  EXPECT_EQ(run("solve hard.txt impossible.txt two.txt --node-limit 100").code, 1);
  const Output output =
      run("solve bad.txt hard.txt absent.txt impossible.txt two.txt --node-limit 100 --json");
  EXPECT_EQ(output.code, 2);
  std::vector<std::string> statuses;
  for (const Json& object : output.objects()) statuses.push_back(object["status"].text());
  EXPECT_THAT(statuses, ElementsAre("invalid", "unknown", "invalid", "unsolvable", "optimal"));
  EXPECT_EQ(output.objects().at(0)["error"]["line"].integer(), 3);
  EXPECT_THAT(output.err, HasSubstr("bad.txt:3: unknown effect 'GAER'; did you mean 'GEAR'?"));
}

TEST_F(SolveCommand, BadUsageIsExitCodeTwo) {
  for (const char* arguments :
       {"", "solve", "slove two.txt", "solve two.txt --thread 2", "solve two.txt --threads 0",
        "solve two.txt --time-limit soon", "solve two.txt --algorithm dfs",
        "solve two.txt --set metric=drags", "solve two.txt --heuristic none-such",
        "solve two.txt --puzzle chess", "solve two.txt --after R7", "solve two.txt#2"}) {
    const Output output = run(arguments);
    EXPECT_EQ(output.code, 2) << arguments;
    EXPECT_THAT(output.err, Not(IsEmpty())) << arguments;
  }
  EXPECT_THAT(run("solve two.txt --thread 2").err, HasSubstr("did you mean '--threads'?"));
}

TEST_F(SolveCommand, AfterGivesAHint) {
  EXPECT_EQ(run("solve two.txt --json").object()["length"].integer(), 2);
  EXPECT_EQ(run("solve two.txt --json --after R0").object()["length"].integer(), 1);
  EXPECT_EQ(run("solve two.txt --json --after 'R0 R0'").object()["length"].integer(), 0);
  EXPECT_EQ(run("solve two.txt --json --after \"R0;R0'; R0'\"").object()["length"].integer(), 3);
}

TEST_F(SolveCommand, ReadsStandardInputAndPipes) {
  EXPECT_EQ(run("solve - --json < two.txt").object()["length"].integer(), 2);
  EXPECT_EQ(run("solve <(cat two.txt) --json").object()["length"].integer(), 2);
}

// Labels: native
TEST_F(SolveCommand, AnInterruptStillPrintsWhatIsKnown) {
  const Output output =
      shell("timeout --preserve-status -s INT 1 parproof solve hard.txt --json --memory-limit 2G");
  EXPECT_EQ(output.code, 130);
  EXPECT_EQ(output.object()["stopped_by"].text(), "interrupt");
  EXPECT_GE(output.object()["lower_bound"].integer(), 1);
}

// Labels: heavy
TEST_F(SolveCommand, ASearchKeepsWithinItsMemory) {
  for (const std::string algorithm : {"bidirectional", "bfs", "astar"}) {
    const Output output = run("solve hard.txt --json --memory-limit 64M --algorithm " + algorithm);
    EXPECT_EQ(output.code, 3);
    EXPECT_EQ(output.object()["stopped_by"].text(), "memory-limit");
    EXPECT_LE(output.peak_resident_bytes, std::size_t{64 + 32} << 20) << algorithm;
  }
}

TEST_F(SolveCommand, OutputThatCannotBeWrittenIsAnError) {
  const Output output = run("solve two.txt > /dev/full");
  EXPECT_EQ(output.code, 2);
  EXPECT_THAT(output.err, HasSubstr("cannot be written"));
}

TEST_F(SolveCommand, ReplayTellsLegalFromIllegalAndUnreadable) {
  const Output partial = run("replay two.txt R0 --json");
  EXPECT_EQ(partial.code, 0);
  EXPECT_FALSE(partial.object()["solved"].is_true());
  EXPECT_EQ(partial.object()["state"].text(), "0 1 0 0 0 0 0");
  const Json whole = run("replay two.txt R0 Row0 --json").object();
  EXPECT_TRUE(whole["solved"].is_true());
  EXPECT_EQ(whole["length"].integer(), 2);
  EXPECT_EQ(whole["trace"].items().size(), 2U);

  const Output illegal = run("replay two.txt R0 R3");
  EXPECT_EQ(illegal.code, 1);
  EXPECT_THAT(illegal.err, HasSubstr("move 2, 'R3', is illegal: there is no row 3"));
  EXPECT_EQ(run("replay two.txt sideways").code, 2);
}

TEST_F(SolveCommand, CommandsThatDoNotSearchAcceptAScriptsLimits) {
  const std::string limits =
      " --threads 1 --time-limit 9s --node-limit 9 --memory-limit 1G --no-cache";
  for (const std::string command : {"replay two.txt R0", "puzzles"}) {
    const Output output = run(command + limits);
    EXPECT_EQ(output.code, 0) << output.err;
    EXPECT_EQ(output.out, run(command).out);
  }
}

TEST_F(SolveCommand, EveryHelpHasAnExample) {
  const Output listed = shell(R"(parproof --help | sed -n 's/^  parproof \([a-z]*\).*/\1/p')");
  const Text commands(listed.out);
  EXPECT_GE(commands.lines().size(), 5U);
  for (const Line& command : commands.lines()) {
    const Output output = run(std::string(command.text) + " --help");
    EXPECT_EQ(output.code, 0);
    EXPECT_THAT(output.out, HasSubstr("Examples:\n  parproof " + std::string(command.text)));
  }
  EXPECT_EQ(run("puzzles --json").objects().at(0)["puzzle"].text(), "dice");
}

}  // namespace
}  // namespace parproof::tests
