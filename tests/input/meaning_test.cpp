#include "parproof/solve.hpp"
#include "parproof/toolkit/keyword_file.hpp"
#include "support/support.hpp"

// A file is read as its author meant it, or the doubt is told.

namespace parproof::tests {
namespace {

constexpr std::string_view swapped_dice = "2\n2\nBASIC|BASIC|NONE\n0,1,2,3\n1,0,3,2\n";
const std::string wheel = "Name Wheel\nSet P 4 1\nSolved\nEnd\nMove R\nP\n2 3 4 1\nEnd\n";

int fewest_in(std::string_view puzzle, const std::string& text, const Settings& settings = {}) {
  return optimum_of(solve(*level_of(puzzle, text, settings).start()));
}

TEST(Meaning, AnExtensionOrAHeaderBeatsAShape) {
  const Sandbox sandbox;
  for (const char* name : {"a.tiles", "a.txt", "a.kami", "a.tws"})
    sandbox.write(name, "102345678\n");
  const Output known = sandbox.run("solve a.tiles --json");
  EXPECT_EQ(known.object()["puzzle"].text(), "tiles");
  EXPECT_EQ(known.err, "");
  EXPECT_EQ(sandbox.run("solve a.kami --json").object()["puzzle"].text(), "kami");
  EXPECT_EQ(sandbox.run("solve a.tws --json").object()["puzzle"].text(), "tws");
  EXPECT_THAT(sandbox.run("solve a.txt").err, HasSubstr("--puzzle tiles or --puzzle flood"));
  EXPECT_EQ(sandbox.run("solve a.txt --puzzle flood").err, "");
  sandbox.write("b.kami", "a\nlong\ntitle\nabove\nit all\nflood squares\n12\n21\n");
  EXPECT_EQ(sandbox.run("solve b.kami --json").object()["puzzle"].text(), "flood");
}

TEST(Meaning, LinesThatCouldBeOneFloodBoardSaySo) {
  const std::string grid = "0122\n1201\n2010\n0211\n";
  EXPECT_THAT(level_of("flood", grid).remarks.at(0).message, HasSubstr("--set boards=one"));
  EXPECT_THAT(level_of("flood", grid, {{{"boards", "many"}}}).remarks, IsEmpty());
  EXPECT_EQ(fewest_in("flood", grid, {{{"boards", "one"}}}), 6);
  EXPECT_THAT(level_of("flood", "012\n120\n").rules, HasSubstr("2x3 squares"));
}

TEST(Meaning, FloodGameIdsKeepTheirShapeAndLimit) {
  EXPECT_EQ(fewest_in("flood", "3x3:012120201,10"), 4);
  const Level wide = level_of("flood", "3x2c3m5:012120,7");
  EXPECT_EQ(wide.start()->state_text(), "0 1 2/1 2 0");
  EXPECT_EQ(wide.move_limit->moves, 7);
  EXPECT_THAT(error_of("flood", "3x3:0121,10"), HasSubstr("3x3 cells"));
  EXPECT_THAT(error_of("flood", "12x12c6m5#1234"), HasSubstr("random seed"));
}

TEST(Meaning, ARowOfWordsIsNeverARowOfLetters) {
  for (const std::string rows : {"red,blue\nblue,red", "red blue\nblue red", "10;11\n11;10",
                                 "#ff0000 #0000ff\n#0000ff #ff0000"}) {
    const auto start = level_of("kami", "kami squares\n" + rows).start();
    EXPECT_EQ(start->picture().tiles.size(), 4U) << rows;
    EXPECT_EQ(level_of("kami", start->level_text()).start()->state_text(), start->state_text());
  }
  EXPECT_EQ(fewest_in("kami", "kami squares\nblue\npink"), 1);
  EXPECT_THAT(error_of("kami", "kami squares\nab cd\ncd ab"), HasSubstr("2: these words could be"));
  EXPECT_THAT(error_of("flood", "red tan red", {{{"boards", "many"}}}), Not(IsEmpty()));
}

TEST(Meaning, AKamiLevelCarriesItsTarget) {
  EXPECT_EQ(fewest_in("kami", "kami squares\n121"), 1);
  EXPECT_EQ(fewest_in("kami", "kami squares\ntarget 2\n121"), 2);
  EXPECT_EQ(fewest_in("kami", "kami squares\ntarget 2\n121", {{{"target", "1"}}}), 1);
  EXPECT_EQ(fewest_in("kami", "Target practice\nkami squares\n121"), 1);
  EXPECT_THAT(error_of("kami", "kami squares\ntarget red\nRG"), HasSubstr("2: the target 'red'"));
  for (const std::string game : {"kami", "flood"}) {
    const auto start = level_of(game, game + " squares\ntarget 9\n121\n332").start();
    EXPECT_EQ(optimum_of(solve(*start)), optimum_of(solve(*start, {.algorithm = "bfs"})));
    EXPECT_THAT(level_of(game, start->level_text()).rules,
                HasSubstr("ending in 9 (not on the board)"));
  }
}

TEST(Meaning, WholeNumbersAreReadAsSpreadsheetsWriteThem) {
  for (const char* text : {"1500", "+1500", "1500.0", "1500,00", "1,500", "1,500.00", "1.5E+03"})
    EXPECT_EQ(toolkit::parse_whole(text), 1500) << text;
  for (const char* text : {"2.5", "1,000", "2E1", "1,2,3", "", "inf", "1E+30"})
    EXPECT_EQ(toolkit::parse_whole(text), std::nullopt) << text;
  EXPECT_EQ(toolkit::parse_whole("1,000", '.'), 1000);
}

TEST(Meaning, NoTableOfParsIsSkippedInSilence) {
  const Sandbox sandbox;
  sandbox.write("game/levels/a.txt", swapped_dice);
  const auto verdict_with = [&](const Path& file, std::string_view bytes) {
    sandbox.write("game" / file, bytes);
    const Output output = sandbox.run("verify game");
    std::filesystem::remove(sandbox.path("game" / file));
    return std::to_string(output.code) + output.out + output.err;
  };
  const std::string heading = "Name,Level,Perfect,Three,Two\n";
  using testing::ContainsRegex;
  EXPECT_THAT(verdict_with("packs/p.csv", heading + "A1,a,2.0,6,8\nA2,a,1,3,4\n"),
              ContainsRegex("^1.*p.csv:3.*par-unreachable"));
  EXPECT_THAT(verdict_with("packs/p.csv", heading + "A1,a,n/a,6,8\n"),
              ContainsRegex("^[12].*'n/a'"));
  EXPECT_THAT(verdict_with("packs/p.csv", "stufe,limit\na,2\n"),
              ContainsRegex("^[12].*file of pars"));
  EXPECT_THAT(verdict_with("packs/p.json", R"({"a": {"b": 2}})"),
              ContainsRegex("^[12].*file of pars"));
  EXPECT_THAT(verdict_with("pars.yaml", "a: 2\n"), ContainsRegex("^0.*warning: .*file of pars"));
  EXPECT_THAT(verdict_with("packs/p.txt.meta", "fileFormatVersion: 2\n"), Not(HasSubstr("pars")));
  sandbox.write("best.csv", "level,par\na,2\n");
  EXPECT_THAT(sandbox.run("solve best.csv").err, HasSubstr("file of pars"));
}

TEST(Meaning, ADefinitionServesTheScramblesNamedWithIt) {
  const Sandbox sandbox;
  sandbox.write("wheel.tws", wheel);
  sandbox.write("wheel.scr", "ScrambleAlg s\nR\nEnd\n");
  for (const std::string files :
       {"wheel.tws wheel.scr", "wheel.scr wheel.tws", "wheel.tws - <wheel.scr"})
    EXPECT_EQ(sandbox.run("solve --json " + files).object()["length"].integer(), 1) << files;
}

TEST(Meaning, PowersOfMovesHaveAllTheirSpellings) {
  const std::string twice = wheel + "ScrambleAlg s\nR2'\nEnd\n";
  const Level level = level_of("tws", twice, {{{"moves", "R2"}}});
  EXPECT_THAT(level.start()->moves(), ElementsAre("R2"));
  EXPECT_EQ(level.start()->play("R2'").move, "R2");
  EXPECT_THROW(level.start()->play("R"), IllegalMove);
  EXPECT_EQ(level_of("tws", twice).start()->play("R3").move, "R'");
  EXPECT_EQ(solve(*level_of("tws", wheel + "ScrambleAlg s\nR\nEnd\n", {{{"moves", "R2"}}}).start())
                .status,
            Status::unsolvable);
}

TEST(Meaning, AScramblePlayedBackwardIsANoteWhereItsMovesAreAllowed) {
  const std::string text = wheel + "Move S\nP\n2 1 3 4\nEnd\nScrambleAlg s\nR S R2\nEnd\n";
  EXPECT_THAT(level_of("tws", text).notes.at(0).moves, ElementsAre("R2", "S", "R'"));
  EXPECT_THAT(level_of("tws", text, {{{"metric", "single-step"}}}).notes.at(0).moves,
              ElementsAre("R'", "R'", "S", "R'"));
  const Sandbox sandbox;
  sandbox.write("a.tws", text);
  const Json restricted = sandbox.run("solve a.tws --set moves=R --any --json").object();
  EXPECT_EQ(restricted["status"].text(), "unsolvable");
}

TEST(Meaning, OnlyEachSetOfALargePuzzleIsLimited) {
  std::string sets;
  std::string move;
  for (int set = 0; set < 40; ++set) {
    sets += "Set S" + std::to_string(set) + " 24 1\n";
    move += "S" + std::to_string(set) + "\n2 3 4 1";
    for (int slot = 5; slot <= 24; ++slot) move += " " + std::to_string(slot);
    move += "\n";
  }
  const Sandbox sandbox;
  sandbox.write("a.tws", sets + "Solved\nEnd\nMove R\n" + move + "End\nScrambleAlg s\nR2\nEnd\n");
  EXPECT_TRUE(sandbox.run("replay a.tws R R --json").object()["solved"].is_true());
  EXPECT_EQ(sandbox.run("explore a.tws --whole --counts --json").object()["states"].integer(), 4);
  EXPECT_EQ(sandbox.run("solve a.tws --no-notes --set metric=single-step --json")
                .object()["length"]
                .integer(),
            2);
}

TEST(Meaning, PickingALevelReadsOnlyThatOne) {
  int read = 0;
  const Text text("a\nb\nc\n");
  const LevelIndex index =
      index_each(text, {text.lines().begin(), text.lines().end()}, [&](const Line& line) {
        ++read;
        return Level{.id = std::string(line.text)};
      });
  EXPECT_EQ(index.level(1).id, "b");
  EXPECT_EQ(read, 1);
  const LevelIndex scrambles = adapter_named("tws").index(
      Text(wheel + "ScrambleAlg a\nQ\nEnd\nstray\nScrambleAlg b\nR\nEnd\n"), {});
  ASSERT_EQ(scrambles.count, 3U);
  EXPECT_EQ(scrambles.level(0).error->line(), 10);
  EXPECT_EQ(scrambles.id(2), "b");
  EXPECT_FALSE(scrambles.level(2).error);
}

TEST(Meaning, JumpsMayBeBarePairsOrChutes) {
  const std::string usual = level_of("snakes", "snakes 20\nladder 3 11\nsnake 17 4").fingerprint;
  for (const std::string jumps :
       {"3 11\n17 4", "3,11\nchute 17 4", "3 -> 11\n17-4", "3: 11\n(17, 4)"})
    EXPECT_EQ(level_of("snakes", "snakes 20\n" + jumps).fingerprint, usual) << jumps;
}

TEST(Meaning, OneJumpAMoveEndsChainsAndAllowsCycles) {
  const std::string board = "snakes 16\nstart 1\nladder 2 9\nladder 9 16\nladder 15 16\n";
  EXPECT_THAT(level_of("snakes", board).rules, HasSubstr("jumps=all"));
  EXPECT_EQ(fewest_in("snakes", board), 1);
  EXPECT_EQ(fewest_in("snakes", board, {{{"jumps", "one"}}}), 2);
  EXPECT_EQ(error_of("snakes", "snakes 16\n2 9\n9 2\njumps one"), "");
}

TEST(Meaning, EverySixRollsAgain) {
  const Sandbox sandbox;
  const auto odds_of = [&](const std::string& board) {
    sandbox.write("a.snakes", board);
    return sandbox.run("odds a.snakes --set six=again --json").object();
  };
  EXPECT_NEAR(odds_of("snakes 20\novershoot win")["mean"].number(), 5.444117, 1e-6);
  // A 6 is void for ever, and one in five of the other rolls wins.
  EXPECT_NEAR(odds_of("snakes 2\nstart 1")["mean"].number(), 5, 1e-9);
  const auto game = level_of("snakes", "snakes 40\nsix again").start();
  EXPECT_THROW(game->play("6+6"), IllegalMove);
  EXPECT_EQ(game->play("6+6+6+6+2").move, "6x4+2");
  EXPECT_EQ(game->state_text(), "26");
  EXPECT_EQ(optimum_of(solve(*game)), 1);
}

}  // namespace
}  // namespace parproof::tests
