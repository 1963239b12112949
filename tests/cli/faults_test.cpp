#include <unistd.h>

#include "cli/game.hpp"
#include "formats/markup.hpp"

namespace parproof::tests {
namespace {

using Faults = Game;

TEST_F(Faults, NoLevelsIsNeverASuccess) {
  ASSERT_EQ(shell("mkdir ring && ln -s . ring/loop && ln -s self ring/self").code, 0);
  write("bare/packs/main.txt", "Main\nA1 one 1 2 3\n");
  for (const std::string command : {"solve", "verify", "stars", "report --output out.html"}) {
    for (const char* paths : {" ring", " ring/self", " game --exclude levels", " bare"})
      EXPECT_NE(run(command + paths).code, 0) << command << paths;
  }
  EXPECT_THAT(run("solve ring/self").err, HasSubstr("symbolic links"));
}

TEST_F(Faults, NoArgumentIsTakenForTheParsersOwnSyntax) {
  write("[old,new]/one.txt", ring_level(1));
  write("++", ring_level(2));
  const Output output = run("solve --after= '[old,new]' ++ --json");
  EXPECT_EQ(output.code, 0) << output.err;
  EXPECT_EQ(output.objects().size(), 2U);
}

TEST_F(Faults, APipeThatWasNotNamedIsNotWaitedFor) {
  ASSERT_EQ(shell("mkfifo game/packs/more.txt game/levels/pipe.txt").code, 0);
  pack("A1 pipe 1 2 3\n");
  EXPECT_THAT(verified("game/packs/main.txt"),
              ElementsAre("2", "invalid pipe.txt:0", "invalid more.txt:0"));
}

TEST_F(Faults, WhatMayNotBeReadOrWrittenIsNamed) {
  // The superuser may read anything, unless it gives that up.
  const std::string plain =
      geteuid() == 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search " : "";
  if (shell("chmod 0 game/levels/two.txt; " + plain + "test ! -r game/levels/two.txt").code != 0)
    GTEST_SKIP() << "permissions have no force here";
  ASSERT_EQ(shell("chmod 644 game/levels/two.txt; mkdir -m 555 kept").code, 0);
  const auto without = [&](const std::string& path, const std::string& arguments) {
    return shell("chmod 100 " + path + "; " + plain + "parproof " + arguments +
                 " 2>&1; code=$?; chmod 755 " + path + "; exit $code");
  };
  for (const Output& output : {without("game/levels/two.txt", "verify game"),
                               without("game/packs", "verify game/levels/two.txt"),
                               without("game/levels", "verify game/packs/main.txt"),
                               without("game", "report game/levels --output game/out.html")}) {
    EXPECT_EQ(output.code, 2);
    EXPECT_THAT(output.out, HasSubstr("Permission denied"));
  }
  const Output output = without("kept", "verify game --cache kept");
  EXPECT_EQ(output.code, 0);
  EXPECT_THAT(output.out, HasSubstr("results were not cached"));
}

TEST_F(Faults, AClosedPipeOrAFullDiskIsExitCodeTwo) {
  const Output closed = shell("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; parproof verify game >&4");
  EXPECT_EQ(closed.code, 2);
  EXPECT_THAT(closed.err, HasSubstr("Broken pipe"));
  const Output full = run("verify game --junit /dev/full");
  EXPECT_EQ(full.code, 2);
  EXPECT_THAT(full.err, HasSubstr("No space left"));
}

TEST_F(Faults, ALinkToAnotherGameIsNotWrittenThrough) {
  write("other/levels/far.txt", ring_level(2, 9));
  write("other/near.txt", ring_level(2, 8));
  ASSERT_EQ(shell("ln -s ../../other game/levels/link").code, 0);
  pack("A1 link/levels/far 2 3 4\nA2 link/near 2 3 4\n");
  EXPECT_EQ(run("stars game/packs/main.txt --write-notes").code, 2);
  EXPECT_EQ(read("other/levels/far.txt"), ring_level(2, 9));
  EXPECT_EQ(read("other/near.txt"), ring_level(2, 8));
}

TEST_F(Faults, TextIsNoCommandToATerminalARunnerOrASpreadsheet) {
  write("odd/::error::##[error]\u009B.txt", ring_level(1));
  const Output output = shell("cd odd; parproof verify . --verbose --format github");
  EXPECT_THAT(output.out, ::testing::StartsWith("\\x3a:error::##\\x5berror]\\xc2\\x9b.txt"));
  EXPECT_THAT(run("solve odd --json").out, HasSubstr("[error]\\u009b.txt"));
  EXPECT_EQ(workflow::csv_field(" =1+1"), "' =1+1");
}

TEST_F(Faults, AnAnnotationsPathStartsAtTheCheckout) {
  pack("A1 one 1 2 3\nA2 two 1 2 3\nA3 three 3 5 9\n");
  const Output output =
      shell("export GITHUB_WORKSPACE=$PWD; cd game; parproof verify ./packs --format github");
  EXPECT_THAT(output.out, HasSubstr("::error file=game/packs/main.txt,line=3,"));
  EXPECT_THAT(output.out, HasSubstr("looks like a placeholder"));
}

}  // namespace
}  // namespace parproof::tests
