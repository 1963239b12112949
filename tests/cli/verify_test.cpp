#include "cli/game.hpp"

namespace parproof::tests {
namespace {

using Verify = Game;

TEST_F(Verify, ASoundGameHasNoFindings) {
  EXPECT_THAT(verified("game --strict"), ElementsAre("0"));
  EXPECT_THAT(run("verify game --no-cache").out,
              HasSubstr("3 levels (3 optimal), 1 pack: 0 errors, 0 warnings"));
}

// Labels: heavy
TEST_F(Verify, EvenTheExamplesAreSound) {
  EXPECT_EQ(run("verify --strict " + word(source_path("examples"))).code, 0);
}

TEST_F(Verify, FindsWhatIsWrongWithAPack) {
  pack("A1 one 2 3 4\nA2 two 1 2 3\nA3 three 3 3 9\nA4 four 1 2 3\nA5 one 1 2\n");
  EXPECT_THAT(verified(),
              ElementsAre("1", "missing-thresholds main.txt:6", "par-beatable main.txt:2",
                          "thresholds-out-of-order main.txt:4", "par-unreachable main.txt:3",
                          "missing-level main.txt:5"));
  EXPECT_THAT(run("verify game").out,
              HasSubstr("game/packs/main.txt:3: error: the perfect score of "
                        "game/levels/two.txt is 1, but the optimum is 2; raise it to 2"));
  EXPECT_THAT(verified("game/levels/two.txt"), ElementsAre("1", "par-unreachable main.txt:3"));
  pack("A1 one 1 two 3\nA2 two 2 3 4\nA3 three 3 5 9\n");
  EXPECT_THAT(verified(), ElementsAre("2", "invalid main.txt:2"));
}

TEST_F(Verify, FindsWhatIsWrongWithLevels) {
  write("game/levels/copy.txt", ring_level(2) + "Try R0 first.\n# R0 (1)\nR0 R0\nR5 R0\n");
  write("game/levels/stuck.txt", impossible_level);
  EXPECT_THAT(verified(), ElementsAre("1", "bad-note copy.txt:7", "bad-note copy.txt:9",
                                      "unlisted-level copy.txt:1", "unsolvable stuck.txt:1",
                                      "unlisted-level stuck.txt:1", "duplicate-level two.txt:1"));
}

TEST_F(Verify, FlagsChangeSeverities) {
  write("game/levels/extra.txt", ring_level(2, 5));
  EXPECT_EQ(verified()[0], "0");
  EXPECT_EQ(verified("game --strict")[0], "1");
  EXPECT_EQ(verified("game --error unlisted-level")[0], "1");
  EXPECT_EQ(verified("game --strict --allow unlisted-level")[0], "0");
  EXPECT_EQ(run("verify game --allow unlisted").code, 2);
}

TEST_F(Verify, ANoteDecidesALevelThatIsTooHardToFinish) {
  const std::string moves = "R0 C0 R1 C1 R2 C2 R3 C3 R0 C1 R2 C3";
  const std::string solved =
      "4\n4\nBASIC|BASIC|DYNAMIC+STATIC\n0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n";
  write("plain.txt", solved + solved.substr(solved.find("0,1")));
  std::string goal = run("replay plain.txt --json " + moves).object()["state"].text();
  std::ranges::replace_if(goal, [](char letter) { return letter == ' ' || letter == '/'; }, ',');
  const std::string limited = "game/levels/two.txt --node-limit 20 --no-groups";

  write("game/levels/two.txt", solved + goal + "\n");
  EXPECT_THAT(verified(limited), ElementsAre("1", "par-unreachable main.txt:3"));
  pack("A2 two 12 13 14\n");
  EXPECT_THAT(verified(limited), ElementsAre("3"));
  EXPECT_THAT(verified(limited + " --allow unknown"), ElementsAre("0"));

  write("game/levels/two.txt", solved + goal + "\n\n" + moves);
  EXPECT_THAT(verified(limited), ElementsAre("0", "par-unconfirmed main.txt:2"));
  EXPECT_THAT(verified(limited + " --no-notes"), ElementsAre("3"));
  pack("A2 two 13 14 15\n");
  EXPECT_THAT(verified(limited), ElementsAre("0", "par-beatable main.txt:2"));
  pack("A2 two 11 14 15\n");
  EXPECT_THAT(verified(limited), ElementsAre("3"));
  EXPECT_EQ(run("stars --write " + limited).code, 3);
  EXPECT_EQ(read("game/packs/main.txt"), "Main\nA2 two 11 14 15\n");
}

TEST_F(Verify, ReadsPacksAsPeopleSaveThem) {
  for (const char* text :
       {"\xEF\xBB\xBFMain\r\nA1 one 1 2 3\r\n\r\nA2\ttwo  2 3 4 \r\nA3 three 3 5 9",
        "# notes\nMain,,,,\nName,Level,Perfect,Three,Two\nFirst "
        "one,one,1,2,3\nA2,two,2,3,4\n\"A,3\",three,3,5,9\n",
        "Main\rA1;one;1;2;3\rThe second two 2 3 4\rA 3\tthree\t3\t5\t9\r"}) {
    write("game/packs/main.txt", text);
    EXPECT_EQ(verified("game --strict --allow game-misreads")[0], "0") << text;
  }
  EXPECT_THAT(verified(), ElementsAre("0", "game-misreads main.txt:2", "game-misreads main.txt:4",
                                      "game-misreads main.txt:3"));
}

TEST_F(Verify, APackMayStandInACodeFenceButADocumentIsNoPack) {
  write("game/packs/main.txt", "```\nMain\nA1 one 1 2 3\nA2 two 2 3 4\nA3 three 3 5 9\n```\n");
  write("game/packs/README.md", "Like so:\n```\nB1 absent 1 2 3\n```\n");
  EXPECT_THAT(verified(), ElementsAre("0"));
}

TEST_F(Verify, ALevelsNameMayHaveSpacesAndAccents) {
  write("game/levels/crème brûlée.TXT", ring_level(2, 3));
  pack("A 1 crème brûlée 3 4 5\n");
  EXPECT_THAT(verified("game/packs"),
              ElementsAre("0", "par-beatable main.txt:2", "game-misreads main.txt:2"));
  write("game/levels/brûlée.txt", ring_level(2, 4));
  EXPECT_THAT(run("verify game/packs").out, HasSubstr("could be 'brûlée' or 'crème brûlée'"));
}

TEST_F(Verify, APackPicksLevelsOfOneFileInItsOwnOrder) {
  write("game/levels/set.tiles", "7 1 0 2 3 4 5 6 7 8\n8 1 2 0 3 4 5 6 7 8\n");
  pack("A1 set#id=8 2 3 4\nA2 set#3 1 2 3\nA3 set#01 2 3 4\n");
  EXPECT_THAT(levels_of("verify game/packs"),
              ElementsAre("set.tiles#id=8", "set.tiles#3", "set.tiles#01"));
  EXPECT_THAT(verified("game/levels/set.tiles game/packs"),
              ElementsAre("1", "par-beatable main.txt:4", "missing-level main.txt:3"));
}

TEST_F(Verify, NoBadLineOfAPackPassesInSilence) {
  const std::string others = "A2 two 2 3 4\nA3 three 3 5 9\n";
  for (const char* line : {"First one ? ? ?\n", "A1\tone\t\t9\t12\n"}) {
    pack(line + others);
    EXPECT_THAT(verified(), ElementsAre("2", "invalid main.txt:2")) << line;
  }
  pack("#1 one 0 2 3\n" + others + "A4 one#2 1 2 3\nA5 two#1 2 3 4\n");
  for (const char* paths : {"game", "game/levels game/packs"}) {
    EXPECT_THAT(verified(paths),
                ElementsAre("1", "par-unreachable main.txt:2", "missing-level main.txt:5"));
  }
  for (const char* title : {"Easy as 1 2 3\n", "#1 Basics\n"}) {
    write("game/packs/main.txt", title + ("A1 one 1 2 3\n" + others));
    EXPECT_THAT(verified(), ElementsAre("0")) << title;
  }
}

TEST_F(Verify, ExclusionsAndOuterFoldersDoNotMisleadTheWalk) {
  write("game/packs/old/main.txt", "Old\nA1 two 1 2 3\nA2 drafts/deep/stuck 1 2 3\n");
  write("game/levels/drafts/deep/stuck.txt", impossible_level);
  EXPECT_THAT(verified("game/levels --exclude drafts"),
              ElementsAre("1", "par-unreachable main.txt:2"));
  EXPECT_THAT(verified("game/packs --exclude drafts"),
              ElementsAre("1", "par-unreachable main.txt:2"));
  write("game/LICENSE.txt", "Permission is hereby granted\nto any person who has a copy\n");
  write("game/README.md", "# Levels\n```\n" + impossible_level + "```\n");
  ASSERT_EQ(shell("mkdir -p levels/packs && mv game levels/packs").code, 0);
  EXPECT_THAT(verified("levels/packs/game --exclude drafts --exclude old --exclude 'l*s-*'"),
              ElementsAre("0"));
}

TEST_F(Verify, AWalkSkipsOnlyWhatNothingClaims) {
  write("game/README.md", "# A game\n");
  write("game/.git/levels/old.txt", "rubbish");
  write("game/drafts/idea.level", ring_level(3, 2));
  write("game/levels/BROKEN.TXT", "rubbish");
  EXPECT_THAT(levels_of("verify game"),
              ElementsAre("idea.level", "BROKEN.TXT", "one.txt", "three.txt", "two.txt"));
  EXPECT_THAT(verified(), ElementsAre("2", "invalid BROKEN.TXT:1"));
  EXPECT_THAT(levels_of("verify game --exclude drafts --exclude 'levels/*.TXT' --exclude 't*'"),
              ElementsAre("one.txt"));
  EXPECT_THAT(run("verify game --verbose").err, HasSubstr("game/README.md: skipped"));
  EXPECT_THAT(levels_of("verify game/packs game/levels/two.txt"),
              ElementsAre("one.txt", "two.txt", "three.txt"));
}

TEST_F(Verify, OddFoldersEndInTheRightWay) {
  ASSERT_EQ(shell("mkdir empty && ln -s .. game/levels/loop").code, 0);
  EXPECT_THAT(verified("empty"), ElementsAre("2", "invalid empty:0"));
  EXPECT_EQ(levels_of("verify game").size(), 3U);
  ASSERT_EQ(shell("ln -s nowhere game/levels/lost.txt && mkfifo game/levels/pipe.txt").code, 0);
  EXPECT_THAT(verified(), ElementsAre("2", "invalid lost.txt:0", "invalid pipe.txt:0"));
}

TEST_F(Verify, TwoFilesOfOneNameAreAnError) {
  write("game/levels/two.level", ring_level(2, 4));
  EXPECT_THAT(verified(), ElementsAre("2", "invalid main.txt:3"));
}

TEST_F(Verify, ShardsCoverEachLevelOnceOnManyThreads) {
  for (int colour = 2; colour < 30; ++colour)
    write("loose/" + std::to_string(colour), ring_level(2, colour));
  std::vector<std::string> all;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    const auto names = levels_of(std::string("verify game loose --threads 4 --shard ") + shard);
    EXPECT_GE(names.size(), 10U);
    all.insert(all.end(), names.begin(), names.end());
  }
  EXPECT_THAT(all, ::testing::UnorderedElementsAreArray(levels_of("verify game loose")));
  pack("A1 one 1 2 3\nA2 two 2 3 4\nA3 three 3 5 9\nA4 four 1 2 3\n");
  EXPECT_THAT(verified("game --shard 1/2"), ElementsAre("1", "missing-level main.txt:5"));
  EXPECT_THAT(verified("game --shard 2/2"), ElementsAre("0"));
  EXPECT_EQ(run("verify game --shard 3/2").code, 2);
}

TEST_F(Verify, UsersTextStaysTextInEveryOutput) {
  write("odd/levels/a<b>,\x1b[31m%\n.txt", impossible_level);
  const Output output = run("verify odd --format github --junit report.xml");
  EXPECT_THAT(
      output.out,
      HasSubstr("::error file=odd/levels/a<b>%2C\\x1b[31m%25%0A.txt,line=1,title=unsolvable::"));
  const std::string report = read("report.xml");
  EXPECT_THAT(report, HasSubstr(R"(tests="1" failures="1")"));
  EXPECT_THAT(report, HasSubstr(R"(name="odd/levels/a&#60;b&#62;,\x1b[31m%\x0a.txt")"));
  EXPECT_THAT(run("verify odd").out, Not(HasSubstr("\x1b")));
}

TEST_F(Verify, GitHubGetsThePlaceInEachMessageAndATable) {
  pack("A1 one 2 3 4\nA2 two 1 2 3\nA3 three 3 5 9\nA4 a|b 1 2 3\n");
  write("summary.md", "earlier\n");
  const Output output = shell(
      "GITHUB_WORKSPACE=$PWD GITHUB_STEP_SUMMARY=summary.md parproof verify game --format github");
  EXPECT_THAT(output.out, HasSubstr("title=par-unreachable::game/packs/main.txt:3: the perfect"));
  const std::string summary = read("summary.md");
  EXPECT_TRUE(summary.starts_with("earlier\n"));
  EXPECT_THAT(summary, HasSubstr("2 errors, 1 warning"));
  EXPECT_THAT(summary, HasSubstr(R"(a\|b)"));
  EXPECT_THAT(summary, HasSubstr("| game/packs/main.txt:2 | warning | `par-beatable` |"));
  EXPECT_LT(summary.find("`missing-level`"), summary.find("`par-beatable`"));
}

TEST_F(Verify, AFolderIsReadForFilesThatMustBeNamedOnlyIfItHasNoOthers) {
  const std::string scrambles = read_file(source_path("examples/tws/pancakes.scr"));
  write("cakes/two.scr", scrambles);
  write("cakes/alone.scr", "ScrambleAlg lost\nOne\nEnd\n");
  write("game/two.scr", scrambles);
  EXPECT_THAT(levels_of("verify cakes"), ElementsAre("two.scr#1", "two.scr#2"));
  EXPECT_EQ(levels_of("verify game").size(), 3U);
}

class Cache : public Game {
 protected:
  [[nodiscard]] int cached(const std::string& arguments = "game") const {
    int count = 0;
    for (const Json& object : run("solve --cache kept --json " + arguments).objects()) {
      count += object["cached"].is_true() ? 1 : 0;
    }
    return count;
  }
};

TEST_F(Cache, ALimitDropsWhatWasUsedLeastRecentlyAndNothingOfOthers) {
  EXPECT_EQ(cached(), 0);
  write("kept/results/notes.txt", "mine");
  EXPECT_EQ(shell("find kept -type f -exec touch -d yesterday {} +").code, 0);
  EXPECT_EQ(cached("game/levels/two.txt --cache-limit 4K"), 1);
  EXPECT_EQ(cached("game/levels/two.txt"), 1);
  EXPECT_EQ(cached(), 1);
  EXPECT_EQ(read("kept/results/notes.txt"), "mine");
}

TEST_F(Cache, EditingOneLevelSolvesOneLevelAgain) {
  EXPECT_EQ(cached(), 0);
  EXPECT_EQ(cached(), 3);
  write("game/levels/two.txt", ring_level(2, 7));
  EXPECT_EQ(cached(), 2);
  EXPECT_EQ(cached("game --no-cache"), 0);
  EXPECT_EQ(cached("game --algorithm bfs"), 0);
  EXPECT_EQ(cached("game --no-symmetry"), 0);
}

TEST_F(Cache, BoundsAreKeptWithTheirLimits) {
  write("hard.txt", hard_level);
  EXPECT_EQ(cached("hard.txt --node-limit 200"), 0);
  EXPECT_EQ(cached("hard.txt --node-limit 100"), 1);
  EXPECT_EQ(cached("hard.txt --node-limit 300"), 0);
}

TEST_F(Cache, DamageIsNeverBelieved) {
  for (const char* damage :
       {"sed -i s/optimal/unsolvable/ $files", "truncate -s 40 $files", "truncate -s 0 $files",
        "set -- $files; cp $1 swap; cp $2 $1; cp $3 $2; cp swap $3"}) {
    std::ignore = cached();
    ASSERT_EQ(shell(std::string("files=$(find kept -type f); ") + damage).code, 0);
    EXPECT_EQ(cached(), 0) << damage;
    EXPECT_EQ(cached(), 3) << damage;
  }
}

TEST_F(Cache, OneThatCannotBeWrittenCostsOnlyAWarning) {
  write("kept", "a file, not a folder");
  const Output output = run("verify game --cache kept");
  EXPECT_EQ(output.code, 0);
  EXPECT_THAT(output.err, HasSubstr("results were not cached"));
}

}  // namespace
}  // namespace parproof::tests
