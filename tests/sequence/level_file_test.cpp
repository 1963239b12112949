#include "support/support.hpp"

namespace parproof::tests {
namespace {

const std::string ringed_table =
    "|---|---|---|---|\n|   |   |   |   |\n|---|---|---|---|\n|   | - | 3 |   |\n"
    "|---|---|---|---|\n|   | 1 | 2 |   |\n|---|---|---|---|\n|   |   |   |   |\n"
    "|---|---|---|---|\n";

std::string sequence_print(const std::string& text, const Settings& settings = {}) {
  return level_of("sequence", text, settings).fingerprint;
}

TEST(SequenceFile, EveryFormReadsTheSame) {
  const std::string clean = sequence_print("sequence\nminimum 3\nperimeter\n- 3\n1 2\n");
  for (const std::string& text : std::vector<std::string>{
           ringed_table,
           "sequence\nperimeter\n" + ringed_table,
           "## Level 4\n```\n" + ringed_table + "```\n",
           "perimeter\n| - | 3 |\n|:-:|:-:|\n| 1 | 2 |\n",
           "sequence\n. . . .\n. - 3 .\n. 1 2 .\n. . . .\n",
           "My level\nSEQUENCE\nMinimum: 3 # usual\nperimeter = YES\n–\t3\n1\t2\n",
           "sequence,\nperimeter,\n\"-\",\"3\"\n1,2\n",
       }) {
    EXPECT_EQ(sequence_print(text), clean) << text;
  }
  EXPECT_EQ(sequence_print("| - | - |\n| 1 | 2 |"), sequence_print("- -\n1 2"));
}

TEST(SequenceFile, OptionsOverrideTheFile) {
  EXPECT_EQ(sequence_print("minimum 4\n" + ringed_table,
                           {{{"minimum", "2"}, {"perimeter", "no"}, {"metric", "drags"}}}),
            sequence_print("minimum 2\nmetric drags\n- 3\n1 2"));
  EXPECT_THROW(sequence_print(ringed_table, {{{"minimum", "0"}}}), UsageError);
  EXPECT_THROW(sequence_print(ringed_table, {{{"metric", "moves"}}}), UsageError);
}

TEST(SequenceFile, NamesEachFaultAndItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"sequence\n1 2\n- 4", "3: piece 3 is missing"},
      {"sequence\n1 2\n2 -", "3: piece 2 is repeated; it is also on line 2"},
      {"sequence\n1 2\n3 - -\n4 - -",
       "2: the board is ragged: this row has 2 squares, but the one on line 3 has 3"},
      {"|   |   |   |\n|   | 1 | 2 |\n|   |   |   |", "2: piece 2 is on the perimeter"},
      {"| 1 | 2 | 3 |\n| - |   | - |\n| - | - | - |", "2: only a whole ring"},
      {"sequence\n1 x", "2: expected a number from 1, or - for an empty square, not 'x'"},
      {"sequence\nminimun 2\n1 -", "2: unknown setting 'minimun'; did you mean 'minimum'?"},
      {"sequence\nminimum two\n1 -", "2: minimum must be a whole number from 1, not 'two'"},
      {"sequence\nminimum 2\nminimum 3\n1 -", "3: minimum was already set on line 2"},
      {"perimeter no\n" + ringed_table, "1: the board is drawn with a perimeter"},
      {"sequence\n1 - - - - - - - - - - - -", "2: the grid is larger than 12x12"},
      {"sequence\n- -", "2: the board has no pieces"},
      {"sequence\nperimeter", "2: the level has no board"}};
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(error_of("sequence", text), HasSubstr(message));
  }
}

TEST(SequenceFile, ABareTableIsReadWhenNamedButNotFoundInAFolder) {
  const Sandbox sandbox;
  sandbox.write("notes.md", ringed_table);
  sandbox.write("bare.SEQ", ringed_table);
  EXPECT_EQ(sandbox.run("solve notes.md --json").object()["status"].text(), "optimal");
  EXPECT_THAT(sandbox.run("solve . --json").object()["level"].text(), HasSubstr("bare.SEQ"));
}

TEST(SequenceFile, TheExamplesVerify) {
  EXPECT_EQ(Sandbox().run("verify --strict " + word(source_path("examples/sequence"))).code, 0);
}

}  // namespace
}  // namespace parproof::tests
