#include "support/support.hpp"

namespace parproof::tests {
namespace {

const std::string two_by_two = "2\n2\nBASIC|BASIC|NONE\n0,1,H 2,3\n1,0,H 2,3\n";

std::vector<std::string> remarks_of(const std::string& text) {
  std::vector<std::string> remarks;
  for (const Remark& remark : level_of("dice", text).remarks) {
    remarks.push_back(std::to_string(remark.line) + " " + remark.code);
  }
  return remarks;
}

TEST(DiceFile, NamesEachFaultAndItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"2\n2\nBASIK|BASIC|NONE\n0,1,2,3\n0,1,2,3",
       "3: unknown effect 'BASIK'; did you mean 'BASIC'?"},
      {"2\n2\nBASIC|AXISLOCKED|NONE\n0,1,2,3\n0,1,2,3", "3: unknown effect 'AXISLOCKED'; expected"},
      {"2\n2\nBASIC|BASIC|ARROW\n0,1,2,3\n0,1,2,3",
       "3: unknown validator 'ARROW'; did you mean 'ARROWS'?"},
      {"2\n2\nBASIC\n0,1,2,3\n0,1,2,3", "3: the rules are ROW EFFECT|COLUMN EFFECT|VALIDATORS"},
      {"2\n3\nWIDE 3|BASIC|NONE\n0,1,2,3,4,5\n0,1,2,3,4,5",
       "3: WIDE 3 needs 3 rows, but the board has 2"},
      {"2\n2\nBASIC|BASIC|NONE\n0,1,2,3\n0,1,2,",
       "5: the goal has 3 cells, but a 2x2 board needs 4; it ends in a comma"},
      {"2\n2\nBASIC|BASIC|NONE\n0,1,2,36\n0,1,2,3",
       "4: cell 4 of the start, '36', has a number above 35"},
      {"2\n2\nBASIC|BASIC|NONE\n0,1,Q,3\n0,1,2,3",
       "4: cell 3 of the start, 'Q', should be letters"},
      {"13\n2\nBASIC|BASIC|NONE\n0\n0", "1: expected the number of rows, from 1 to 12"},
      {"2\n2\nBASIC|BASIC|NONE\n0,1,2,3\n", "5: the file ends before the goal"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(error_of("dice", text), HasSubstr(message));
}

TEST(DiceFile, ReadsWhatTheGameWouldMisreadAndSaysSo) {
  const std::vector<std::pair<std::string, int>> cases = {
      {"\n" + two_by_two, 1},
      {"\xEF\xBB\xBF" + two_by_two, 1},
      {"My first level\n" + two_by_two, 1},
      {"2\n2\nbasic|BASIC|none\n0,1,H 2,3\n1,0,H 2,3\n", 3},
      {"2\n2\nBASIC|BASIC|NONE\n0,1,2 H,3\n1,0,H 2,3\n", 4},
      {"2\n2\nBASIC|BASIC|NONE\n0,1,H 2,3\n1;0;H 2;3\n", 5},
      {"2\n2 \nBASIC|BASIC|NONE\n0,1,H 2,3\n1,0,H 2,3\n", 2},
      {"2\n2\nBASIC|BASIC|NONE\n0,1,H2,3\n1,0,H 2,3\n", 4},
      {"2\n2\nBASIC|BASIC|NONE\n0,1,H\u00A02,3\n1,0,H 2,3\n", 4},
      {"2\n2\nBASIC|BASIC|NONE\n0,1,H 2,3\n1,0,H 2,3 \n", 5},
      {two_by_two + "R0 (1)\n", 6}};
  EXPECT_THAT(remarks_of(two_by_two), IsEmpty());
  for (const auto& [text, line] : cases) {
    EXPECT_EQ(level_of("dice", text).fingerprint, level_of("dice", two_by_two).fingerprint) << text;
    EXPECT_THAT(remarks_of(text), ElementsAre(std::to_string(line) + " game-misreads")) << text;
  }
}

TEST(DiceFile, BlanksAreRemarkedOnOnlyWhereTheyChangeTheGame) {
  EXPECT_THAT(remarks_of("2\r\n2\r\nBASIC |WIDE 2 |NONE \r\n0 , 1, H 2, 3\r\n 1,0 , H 2, 3"),
              IsEmpty());
  for (const std::string rules :
       {"GEAR |BASIC|NONE", "BASIC|WIDE2|NONE", "BASIC|BASIC|ARROWS ", "BASIC|BASIC|ARROWS STATIC"})
    EXPECT_THAT(remarks_of("2\n2\n" + rules + "\n0,1,2,H 3\n0,1,2,H 3"),
                ElementsAre("3 game-misreads"))
        << rules;
}

TEST(DiceFile, TheGameTellsTwoSpellingsOfACellApart) {
  const auto remark = [](const std::string& boards) {
    const Remark only = level_of("dice", "1\n3\nBASIC|BASIC|NONE\n" + boards).remarks.at(0);
    return only.code + ": " + only.message;
  };
  EXPECT_THAT(remark("0, 1, 2\n1, 2, 0"), testing::ContainsRegex("^game-misreads.*cannot be won"));
  EXPECT_THAT(remark("E H 1,0,2\n0,2,H E 1"), HasSubstr("cannot be won"));
  EXPECT_THAT(remark("E,E 0,1\n1,E 0,E"),
              HasSubstr("'E' and 'E 0' as different cells, so it may need"));
}

TEST(DiceFile, RemarksOnRulesWithNothingToActOn) {
  for (const std::string rules :
       {"LIGHTNING|BASIC|NONE", "BASIC|BANDAGED|NONE", "BASIC|BASIC|ARROWS"})
    EXPECT_THAT(remarks_of("1\n2\n" + rules + "\nE,1\n1,E"), ElementsAre("3 idle-rule")) << rules;
  EXPECT_THAT(remarks_of("1\n2\nLIGHTNING|BASIC|NONE\nB,1\n1,B"), IsEmpty());
}

TEST(DiceFile, RemarksOnSurplusCellsAndLoneBonds) {
  EXPECT_THAT(remarks_of("1\n2\nBASIC|BASIC|NONE\n0,1,NaN\n1,0\n"), ElementsAre("4 surplus-cells"));
  EXPECT_THAT(remarks_of("1\n3\nBASIC|BANDAGED|NONE\nL,0,R\nL,R,0\n"),
              ElementsAre("5 unpaired-bond", "5 unpaired-bond"));
}

TEST(DiceNotes, AreReadInAllTheirSpellings) {
  for (const char* note :
       {"# R0,C1',R0,C1' (4)", "human solution: Row0 Col1' Row0 Col1'", "(R0 C1')x2 (4)",
        "solution=R0,C1,R0,C1", "[R0, C1, R0, C1]", "Row 0, Col 1', Row 0, Col 1!", "(R0 C1) x 2",
        "R0 C1 R0 C1 (4), R1 (1)", "R0 C1' R0 C1' (3 with cancellation)"}) {
    const auto notes = level_of("dice", two_by_two + "help\n" + note).notes;
    ASSERT_EQ(notes.size(), 1U) << note;
    EXPECT_EQ(notes[0].line, 7);
    EXPECT_EQ(notes[0].moves.size(), 4U) << note;
    EXPECT_TRUE(notes[0].claims_to_solve) << note;
  }
}

TEST(DiceNotes, ProseClaimsNothing) {
  for (const char* prose : {"Start with R0", "Never touch R0, R1, R2.", "TODO: R2",
                            "Inspired by R2 (1977)", "moved from pack B to C3, 2020",
                            "Most players try C1 first and then give up.", "no moves here"}) {
    for (const Note& note : level_of("dice", two_by_two + "help\n" + prose).notes) {
      EXPECT_FALSE(note.claims_to_solve) << prose;
    }
  }
}

TEST(DiceNotes, RepeatsHaveALimit) {
  EXPECT_THAT(error_of("dice", two_by_two + "\n((R0)x9999)x9999"),
              HasSubstr("7: this note has more than"));
}

}  // namespace
}  // namespace parproof::tests
