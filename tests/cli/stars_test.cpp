#include "cli/game.hpp"

namespace parproof::tests {
namespace {

class Stars : public Game {
 protected:
  /// The pack after `stars --write`, without its title.
  [[nodiscard]] std::string written(const std::string& arguments = "game") const {
    EXPECT_EQ(run("stars --write " + arguments).code, 0);
    return read("game/packs/main.txt").substr(5);
  }
};

TEST_F(Stars, CorrectsOnlyWhatIsWrongAndKeepsEveryOtherByte) {
  pack("A1  one 01 2 3 \r\nA2\ttwo\t5\t7\t8\r\n\r\nA3 three 1 2 3");
  ASSERT_EQ(shell("chmod 640 game/packs/main.txt").code, 0);
  EXPECT_EQ(written(), "A1  one 01 2 3 \r\nA2\ttwo\t2\t7\t8\r\n\r\nA3 three 3 4 6");
  EXPECT_EQ(shell("stat -c %a game/packs/main.txt; ls -A game/packs").out, "640\nmain.txt\n");
  EXPECT_THAT(verified(), ElementsAre("0", "game-misreads main.txt:2", "game-misreads main.txt:3"));
}

TEST_F(Stars, FillsMissingScores) {
  pack("A1 one\nA2,two,2,,\nA3 three 3 8\n");
  EXPECT_EQ(written(), "A1 one 1 2 3\nA2,two,2,3,4\nA3 three 3 8 9\n");
}

TEST_F(Stars, AllRecomputesByTheRule) {
  EXPECT_EQ(written("game --all"), "A1 one 1 2 3\nA2 two 2 3 4\nA3 three 3 4 6\n");
  EXPECT_EQ(written("game --all --three-star +2 --two-star 4"),
            "A1 one 1 3 4\nA2 two 2 4 8\nA3 three 3 5 12\n");
  EXPECT_EQ(run("stars game --three-star 0.5").code, 2);
}

TEST_F(Stars, NamingALevelTouchesOnlyItsLine) {
  pack("A1 one 5 6 7\nA2 two 5 6 7\n");
  EXPECT_EQ(written("game/levels/two.txt"), "A1 one 5 6 7\nA2 two 2 6 7\n");
}

TEST_F(Stars, ProposesWithoutWriting) {
  pack("A2 two 1 2 3\n");
  const std::vector<Json> objects =
      run("stars game/levels/two.txt game/levels/three.txt --json").objects();
  ASSERT_EQ(objects.size(), 2U);
  EXPECT_EQ(objects[0]["pack"].text(), "game/packs/main.txt");
  EXPECT_EQ(objects[0]["present"].dump() + objects[0]["proposed"].dump(), "[1,2,3][2,3,4]");
  EXPECT_EQ(
      objects[1]["pack"].dump() + objects[1]["present"].dump() + objects[1]["proposed"].dump(),
      "nullnull[3,4,6]");
  EXPECT_EQ(read("game/packs/main.txt"), "Main\nA2 two 1 2 3\n");
}

TEST_F(Stars, CreatesAndExtendsAPack) {
  pack("A1 one 1 2 3");
  EXPECT_EQ(run("stars game/levels/two.txt --pack game/packs/more.txt --write").code, 0);
  EXPECT_EQ(read("game/packs/more.txt"), "more\n1 two 2 3 4\n");
  EXPECT_EQ(written("game --pack game/packs/main.txt"), "A1 one 1 2 3\n2 three 3 4 6");
  EXPECT_THAT(verified("game --strict"), ElementsAre("0"));
}

TEST_F(Stars, AddsNoLineThatThePackCouldNotFind) {
  write("loose/one.txt", ring_level(3, 2));
  const std::string before = read("game/packs/main.txt");
  EXPECT_EQ(run("stars loose --pack game/packs/main.txt --write").code, 2);
  EXPECT_EQ(run("stars game --write-notes --diff").code, 0);
  EXPECT_EQ(read("game/packs/main.txt"), before);
  EXPECT_EQ(read("game/levels/one.txt"), ring_level(1));
}

TEST_F(Stars, ItsDiffIsAPatch) {
  pack("A1 one 4 5 6\n# 1\n# 2\n# 3\n# 4\n# 5\n# 6\n# 7\nA2 two 4 5 6");
  EXPECT_EQ(run("stars game --diff --pack game/packs/main.txt").out,
            "--- a/game/packs/main.txt\n+++ b/game/packs/main.txt\n"
            "@@ -1,5 +1,5 @@\n Main\n-A1 one 4 5 6\n+A1 one 1 5 6\n # 1\n # 2\n # 3\n"
            "@@ -7,4 +7,5 @@\n # 5\n # 6\n # 7\n-A2 two 4 5 6\n\\ No newline at end of file\n"
            "+A2 two 2 5 6\n+3 three 3 4 6\n\\ No newline at end of file\n");
}

TEST_F(Stars, WritesNotesBelowTheHelpLineAndOnlyOnce) {
  write("game/levels/three.txt", ring_level(3) + "Help\nR0' R0' R0' R0'");
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(run("stars game --write-notes").code, 0);
    EXPECT_EQ(read("game/levels/two.txt"), ring_level(2) + "\n# R0,R0 (2)\n");
    EXPECT_EQ(read("game/levels/three.txt"),
              ring_level(3) + "Help\nR0' R0' R0' R0'\n# R0,R0,R0 (3)");
  }
  EXPECT_THAT(verified("game --strict"), ElementsAre("0"));
}

TEST_F(Stars, NeverWritesOutsideTheGame) {
  write("outside.txt", ring_level(2, 9));
  ASSERT_EQ(shell("ln -s ../../outside.txt game/levels/link.txt").code, 0);
  pack("A1 link 2 3 4\nA2 ../../outside 2 3 4\n");
  const Output output = run("stars game/packs/main.txt --write --write-notes");
  EXPECT_EQ(output.code, 2);
  EXPECT_THAT(output.err, HasSubstr("outside the game's folder"));
  EXPECT_EQ(read("outside.txt"), ring_level(2, 9));
}

TEST_F(Stars, AFailedWriteLeavesTheOldFileWhole) {
  pack("A1 one 4 5 6\n#" + std::string(3000, '-'));
  const std::string before = read("game/packs/main.txt");
  EXPECT_EQ(shell("ulimit -f 2; parproof stars game --write").code, 2);
  EXPECT_EQ(read("game/packs/main.txt"), before);
  EXPECT_EQ(shell("ls -A game/packs").out, "main.txt\n");
}

}  // namespace
}  // namespace parproof::tests
