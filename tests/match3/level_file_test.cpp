#include "support/support.hpp"

namespace parproof::tests {
namespace {

const std::string three_rows = "a0 b0 c0\nb0 a1 a0\nc0 c0 b4\n";

TEST(Match3File, EveryFormReadsTheSame) {
  const std::string clean =
      level_of("match3", "match3\nqueue ccbaabacacbb\ntable king\nmoves 1\n" + three_rows)
          .fingerprint;
  for (const std::string& text : std::vector<std::string>{
           "match3\n" + three_rows,
           "Level one\nMATCH3\nTable: King # the usual\nsize 3\nA0\tB0\tC0\nB0\tA1\tA0\nC0\tC0\tB4",
           "match3,,\nqueue,ccb aab aca cbb,\na0,b0,c0\nb0,a1,a0\n\"c0\",\"c0\",\"b4\"\nmoves,1,",
           "match3\na0 b0 c0/b0 a1 a0/c0 c0 b4",
       }) {
    EXPECT_EQ(level_of("match3", text).fingerprint, clean) << text;
  }
  EXPECT_EQ(level_of("match3", "match3\nmoves 4\ntarget 5\ntable basic\n" + three_rows,
                     {{{"moves", "1"}, {"target", "none"}, {"table", "king"}}})
                .fingerprint,
            clean);
  EXPECT_THROW(level_of("match3", clean, {{{"moves", "many"}}}), UsageError);
}

TEST(Match3File, NamesEachFaultAndItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"a0 b0 c0\nb0 d0 a0\nc0 c0 b0", "3: unknown cube 'd0'"},
      {"a5 b0 c0\nb0 a0 a0\nc0 c0 b0", "2: unknown cube 'a5'"},
      {"a0 b0 c0\nb0 a0\nc0 c0 b0", "3: the board is ragged: this row has 2 cubes"},
      {three_rows + "a0 a0 b0", "5: the board must be square, but it has 4 rows of 3 cubes"},
      {"a0 b0\nb0 a0", "2: a board is from 3x3 to 8x8, not 2x2"},
      {"size 9", "2: a board is from 3x3 to 8x8, not 9x9"},
      {"size 4\n" + three_rows, "2: the board's size is 3"},
      {"moves 2", "2: the level has no board"},
      {"queue abd\nsize 3", "2: a queue is 1 to 65535 of the letters a, b and c, not 'abd'"},
      {"queue abc\nrefill random\nsize 3", "3: a level has a queue or random refill, not both"},
      {"table queen\nsize 3", "2: table must be king or basic"},
      {"moves -1\nsize 3", "2: moves must be a whole number from 0 to 1000"},
      {"target b5\nsize 3", "2: target must be a score or a cube"},
      {"move 2\nsize 3", "2: unknown setting 'move'; did you mean 'moves'?"}};
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(error_of("match3", "match3\n" + text), HasSubstr(message));
  }
}

TEST(Match3File, ALevelWrittenInMidGamePlaysOnAlike) {
  const auto game = level_of("match3", "match3\nmoves 3\ntarget 5000\nsize 5").start();
  const int points = *game->play("remove 4,2").points;
  EXPECT_THAT(game->level_text(), HasSubstr("moves 2\ntarget " + std::to_string(5000 - points)));
  const auto again = level_of("match3", game->level_text()).start();
  EXPECT_EQ(again->play("remove 3,1").points, game->play("remove 3,1").points);
  EXPECT_EQ(again->level_text(), game->level_text());
}

}  // namespace
}  // namespace parproof::tests
