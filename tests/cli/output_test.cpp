#include <sys/stat.h>
#include <unistd.h>

#include "parproof/detail/output_file.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

TEST(OutputFile, LeavesNothingUntilItIsCommittedAndKeepsTheOwner) {
  const Sandbox sandbox;
  sandbox.write("file", "old");
  const uid_t owner = chown(sandbox.path("file").c_str(), 1234, 1234) == 0 ? 1234 : getuid();
  detail::OutputFile(sandbox.path("file")).write(std::string(100'000, 'x'));
  EXPECT_EQ(sandbox.shell("ls -A; cat file").out, "file\nold");

  detail::OutputFile file(sandbox.path("file"));
  file.write("new");
  file.commit(detail::Durability::may_be_lost);
  EXPECT_EQ(sandbox.shell("ls -A; cat file").out, "file\nnew");
  struct stat status{};
  ASSERT_EQ(stat(sandbox.path("file").c_str(), &status), 0);
  EXPECT_EQ(status.st_uid, owner);
}

TEST(OutputFile, StandardOutputIsWrittenToAndNeverReplaced) {
  const Sandbox sandbox;
  sandbox.write("log.txt", "before\n");
  EXPECT_EQ(sandbox
                .run("verify " + word(source_path("examples/tiles/eight.tiles")) +
                     " --junit /dev/stdout >> log.txt")
                .code,
            0);
  EXPECT_THAT(sandbox.read("log.txt"), testing::ContainsRegex("^before\n.*<testsuite"));
}

TEST(Output, ListsExportsAndReportsAreWrittenAsTheyGo) {
  const Sandbox sandbox;
  sandbox.write("a.snakes", "snakes 50\n");
  sandbox.write("b.snakes", "snakes 30\nplayers 2\n");
  const Json few = sandbox.run("explore a.snakes --list 1000 --json").object();
  EXPECT_EQ(few["solutions"].items().size(), few["optimal_solutions"].integer());
  const Output many =
      sandbox.shell("parproof explore b.snakes --list 1000 --memory-limit 1M --json");
  EXPECT_EQ(many.object()["solutions"].items().size(), 1000U);
  EXPECT_TRUE(many.object()["complete"].is_true());

  sandbox.write(
      "long.txt",
      "3\n3\nBASIC|BASIC|NONE\n0,1,2,3,4,5,6,7,8\n2,0,1,3,4,5,6,7,8\n\n# R0 (C0 C0 C0)x1700\n");
  EXPECT_EQ(sandbox.run("report long.txt --any --output page.html").code, 0);
  const std::string page = sandbox.read("page.html");
  EXPECT_THAT(page, HasSubstr(R"("moves":5101,)"));
  int steps = 0;
  for (auto at = page.find(R"({"move":)"); at != std::string::npos;
       at = page.find(R"({"move":)", at + 1))
    ++steps;
  EXPECT_EQ(steps, 5000);
}

TEST(Output, APatchFromAnotherFolderAppliesInTheGames) {
  const Sandbox sandbox;
  sandbox.write("game/levels/a.txt", "1\n2\nBASIC|BASIC|NONE\n0,1\n1,0\n");
  sandbox.write("game/packs/p.txt", "Title\nA a 5 6 7\n");
  const Output output = sandbox.shell("cd game/levels; parproof stars ../packs/p.txt --diff");
  EXPECT_THAT(output.out, HasSubstr("--- a/packs/p.txt\n"));
  EXPECT_THAT(output.err, HasSubstr("apply this patch in"));
}

TEST(Output, APackRefusesANameWithALineBreak) {
  const Sandbox sandbox;
  sandbox.write("levels/a\nb.txt", "1\n2\nBASIC|BASIC|NONE\n0,1\n1,0\n");
  const Output output = sandbox.run("stars levels --write --pack packs/p.txt");
  EXPECT_EQ(output.code, 2);
  EXPECT_THAT(output.err, HasSubstr("line break"));
  EXPECT_FALSE(std::filesystem::exists(sandbox.path("packs/p.txt")));
}

TEST(Output, ABenchsChildDiesWithIt) {
  const Sandbox sandbox;
  sandbox.write("b.tiles", "0 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1\n");
  // The pipe ends only when the child has gone too.
  const Output output = sandbox.shell(
      "mkfifo out; parproof bench b.tiles --heuristic manhattan --time-limit 60s >out & "
      "{ until grep -qs \"^PPid:.$!$\" /proc/[0-9]*/status; do sleep 0.01; done; kill -9 $!; "
      "timeout 30 cat; } <out");
  EXPECT_EQ(output.code, 0);
}

TEST(Output, NoLineIsACommandToCi) {
  const Sandbox sandbox;
  sandbox.write(
      "a.scr",
      "Set A 2 1\nSolved\nEnd\nMove ::error::zq\nA\n2 1\nEnd\nScrambleAlg s\n::error::zq\nEnd\n");
  EXPECT_THAT(sandbox.run("solve a.scr").out, HasSubstr("\n  \\x3a:error::zq"));
}

TEST(Output, AHangUpEndsASearchWithWhatIsKnown) {
  const Sandbox sandbox;
  sandbox.write("a.tiles", "102345678\n");
  sandbox.write("b.tiles", "0 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1\n");
  // The first level's line shows that the run is under way.
  const Output output = sandbox.shell(
      "mkfifo out; parproof solve a.tiles b.tiles --heuristic manhattan --threads 1 --json >out & "
      "{ read -r line; kill -HUP $!; cat; } <out; wait $!");
  EXPECT_EQ(output.code, 130);
}

}  // namespace
}  // namespace parproof::tests
