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
