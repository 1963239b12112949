#include "support/support.hpp"

namespace parproof::tests {
namespace {

/// The squares, and whose turn it is, after some turns on a board of 30.
std::string after_turns(const std::string& lines, std::string_view turns) {
  const auto game = level_of("snakes", "snakes 30\n" + lines).start();
  for (const std::string_view turn : split_words(turns)) game->play(turn);
  return game->state_text();
}

TEST(SnakesRules, JumpsChainButNotFromTheStart) {
  EXPECT_EQ(after_turns("ladder 2 20\nsnake 20 7", "2"), "7");
  EXPECT_EQ(after_turns("start 1\nladder 1 20\nsnake 3 1", "2"), "1");
}

TEST(SnakesRules, Overshoots) {
  EXPECT_EQ(after_turns("tokens 28", "5"), "28");
  EXPECT_EQ(after_turns("tokens 28\novershoot bounce\nsnake 27 4", "5"), "4");
  EXPECT_EQ(after_turns("tokens 28\novershoot win", "5"), "30");
}

TEST(SnakesRules, TheExtraRoll) {
  EXPECT_EQ(after_turns("six sum\nladder 6 20", "6+2"), "8");
  EXPECT_EQ(after_turns("six move\nladder 6 20", "6+2"), "22");
  EXPECT_EQ(after_turns("six sum\ntokens 24", "6+1"), "24");
  EXPECT_EQ(after_turns("six move\ntokens 26", "6"), "26");
  EXPECT_THROW(after_turns("six sum", "6"), IllegalMove);
  EXPECT_THROW(after_turns("six move\ntokens 24", "6+1"), IllegalMove);
}

TEST(SnakesRules, Pushes) {
  EXPECT_EQ(after_turns("rules duel", "2 2"), "1 3/1");
  EXPECT_EQ(after_turns("rules duel\ntokens 8 10\nsnake 7 2", "2"), "10 2/2");
  EXPECT_EQ(after_turns("rules duel\nplayers 3\ntokens 8 10 10\nladder 7 30", "2"), "10 30 30/2");
}

TEST(SnakesRules, OnlyTheComputerHasAdvantages) {
  EXPECT_EQ(after_turns("rules duel q=0.5\nsnake 5 2", "4 4@5"), "2 5/1");
  EXPECT_EQ(after_turns("q 1\nsnake 5 2", "5"), "5");
  EXPECT_THROW(after_turns("rules duel q=0.5\nsnake 5 2", "4@5"), IllegalMove);
  EXPECT_THROW(after_turns("rules duel p=1", "3 3"), IllegalMove);
}

TEST(SnakesFile, FaultsHaveTheirLines) {
  for (const std::string fault : {"snake 4 9", "ladder 30 31", "ladder 5 8", "snake 9 5", "p 2",
                                  "players 5", "six twice", "snake 9", "chute 3 9", "tokens 1 2"}) {
    EXPECT_THAT(error_of("snakes", "snakes 30\nladder 5 9\n" + fault),
                ::testing::StartsWith("3: "));
  }
  EXPECT_THAT(error_of("snakes", "snakes 10001"), HasSubstr("10000"));
}

TEST(SnakesFile, SettingsOverrideTheFile) {
  EXPECT_EQ(level_of("snakes", "My board\nSnakes,30\npush: 2\np=0.1\nLadder;5;9",
                     {.options = {{"rules", "duel"}, {"p", "0.5"}}})
                .fingerprint,
            "snakes 30\nplayers 2\nstart 1\nsix sum\npush 2\np 0.5\nladder 5 9\n");
}

}  // namespace
}  // namespace parproof::tests
