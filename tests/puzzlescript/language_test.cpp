#include <set>

#include "puzzlescript/games.hpp"

namespace parproof::tests {
namespace {

struct ScriptCase {
  std::string_view claim;
  Script script;
  std::string_view moves;
  std::string_view board;
};

// Each board was confirmed by PuzzleScript's own engine.
TEST(ScriptLanguage, PlaysAsTheOriginalDoes) {
  const std::vector<ScriptCase> cases = {
      {"a row is pushed only by a rule for rows", {push_rule, "pab."}, "R", "pab."},
      {"a row that is told to move moves as one",
       {push_rule + "[ > ab | ab ] -> [ > ab | > ab ]", "pab."},
       "R",
       ".pab"},
      {"the earlier column takes a contested cell",
       {"[ a ] -> [ right a ]\n[ b ] -> [ up b ]", "a.p/.b."},
       "X",
       ".ap/.b."},
      {"a turn anticlockwise",
       {"[ > player ] [ a ] -> [ player ] [ ^ a ]", "p../.a./..."},
       "R",
       "pa./.../..."},
      {"a set of movements is carried over",
       {"[ horizontal player ] [ a ] -> [ player ] [ horizontal a ]", "p../.a."},
       "DL",
       ".../pa."},
      {"perpendicular follows the rule",
       {"right [ perpendicular player | a ] -> [ perpendicular player | perpendicular a ]",
        "pa/.."},
       "D",
       "../pa"},
      {"a property takes its member along",
       {"right [ ab | no cp no ab ] -> [ | ab ]", "ba..p"},
       "X",
       "..bap"},
      {"a property over two layers is split",
       {"[ action player ] [ at ] -> [ action player ] [ ]", "p@%"},
       "X",
       "p.b"},
      {"an aggregate needs all its objects", {"[ both ] -> [ c ]", "p@at"}, "X", "pcat"},
      {"a swapped object keeps the movement",
       {"[ a ] -> [ right a ]\n[ a ] -> [ b ]", "pa."},
       "X",
       "p.b"},
      {"an object on a new layer starts still", {"[ t ] -> [ t a ]", "&."}, "R", "@."},
      {"a forbidden object may be removed", {"[ t ] -> [ t no ab ]", "p@%a"}, "X", "ptta"},
      {"a movement outlives its object", {push_rule + "[ t ] -> [ t no a ]", "p@.."}, "R", ".tp."},
      {"stale matches are passed over", {"right [ a | a ] -> [ b | c ]", "paaa"}, "X", "pbca"},
      {"rows are scanned before columns in a rule that runs right",
       {"right [ c ] [ a | ] -> [ ] [ b | ]", "p.a./a..c"},
       "X",
       "p.b./a..."},
      {"columns are scanned first in one that runs down",
       {"down [ c ] [ a | ] -> [ ] [ b | ]", "p.a/a../..c"},
       "X",
       "p.a/b../..."},
      {"the shortest ellipsis is first",
       {"left [ c | ... | a ] -> [ | ... | b ]", "pa.a.c"},
       "X",
       "pa.b.."},
      {"two ellipses",
       {"right [ c | ... | a | ... | b ] -> [ | ... | u | ... | t ]", "pcaab.b"},
       "X",
       "p.uat.b"},
      {"a group repeats", {"[ c ] -> [ t ]\n+ [ b ] -> [ c ]\n+ [ a ] -> [ b ]", "pa"}, "X", "pt"},
      {"separate rules do not", {"[ b ] -> [ c ]\n[ a ] -> [ b ]", "pa"}, "X", "pb"},
      {"a loop does", {"startloop\n[ b ] -> [ c ]\n[ a ] -> [ b ]\nendloop", "pa"}, "X", "pc"},
      {"a group that never rests ends after 200 passes",
       {"[ action player ] [ a no t no u ] -> [ action player ] [ b ]\n+ [ c ] -> [ a ]\n+ [ b ] "
        "-> [ c ]",
        "pa"},
       "X",
       "pa"},
      {"a loop that never rests drops the rules below",
       {"startloop\n[ a ] -> [ b ]\n[ b ] -> [ a ]\nendloop\n[ a ] -> [ c ]", "pa"},
       "X",
       "pa"},
      {"late rules see the moved board", {"late [ player t ] -> [ player ]", "pt"}, "R", ".p"},
      {"a rigid group moves whole or not at all",
       {"rigid [ > player | ab ] -> [ > player | > ab ]\n+ rigid [ moving a | a ] -> [ moving a | "
        "moving a ]",
        "pa./.a#"},
       "R",
       "pa./.a#"},
      {"without rigid the parts go alone",
       {push_rule + "+ [ moving a | a ] -> [ moving a | moving a ]", "pa./.a#"},
       "R",
       ".pa/.a#"},
      {"again repeats the turn", {"right [ a ] -> [ > a ] again", "pa...#."}, "X", "p...a#."},
      {"cancel undoes the turn", {push_rule + "late [ a t ] -> cancel", "pa.t"}, "RR", ".pat"},
      {"restart goes back to the level",
       {push_rule + "late [ a t ] -> restart", "pa.t"},
       "RR",
       "pa.t"},
      {"or to the checkpoint",
       {"late [ player t ] -> checkpoint\nlate [ player u ] -> restart", "pt.u"},
       "RRR",
       ".&.u"},
      {"a win command needs no condition", {"[ > player | a ] -> win", "pa"}, "R", "pa won"},
      {"a message loses it", {"[ > player | a ] -> win message (so near", "pa"}, "R", "pa"},
      {"a chain is won midway",
       {"right [ a ] -> [ > a ] again", "pa.t..", "some a on t"},
       "X",
       "p..@.. won"},
      {"every condition must hold",
       {push_rule, "pat/.bt", "all t on ab\nsome a on t"},
       "R",
       ".p@/.bt"},
      {"a solved start still takes a move", {"", "p@", "all t on a"}, "", "p@"},
      {"the start pass runs but cannot win",
       {"[ b ] -> [ a ]", "p%", "all t on a", "run_rules_on_level_start"},
       "",
       "p@"},
      {"a turn in which the player stays may be undone",
       {"[ a ] -> [ b ]", "pa", "", "require_player_movement"},
       "R",
       "pa"},
      {"a tick is a turn with no key",
       {"[ stationary player | a ] -> [ player | b ]", "pa"},
       "tick",
       "pb"},
      {"short rows are padded and long ones cut", {"", "p.a/b/...c"}, "", "p.a/bbb/..."},
  };
  for (const auto& [claim, script, moves, expected] : cases) {
    const auto game = script.start();
    if (!moves.empty()) game->play(moves);
    std::string board = game->state_text();
    std::erase(board, ' ');
    EXPECT_EQ(board + (game->solved() ? " won" : ""), expected) << claim;
  }
}

TEST(ScriptLanguage, RefusesMovesThatCannotBeMade) {
  const auto spinning =
      Script{"[ a ] -> [ c ]\n[ b ] -> [ a ] again\n[ c ] -> [ b ] again"}.start();
  EXPECT_THROW(spinning->play("X"), IllegalMove);
  EXPECT_THAT(spinning->moves(), IsEmpty());
  EXPECT_THROW(Script{.prelude = "noaction"}.start()->play("X"), IllegalMove);
  const auto game = Script{push_rule, "pat", "all t on a"}.start();
  EXPECT_THROW(game->play("RQ"), UnreadableMove);
  EXPECT_THROW(game->play("RR"), IllegalMove);
  EXPECT_EQ(game->play("Right").move, "R");
  EXPECT_TRUE(game->solved());
}

TEST(ScriptLanguage, RandomRulesCanBePlayed) {
  const std::string text =
      Script{"random [ action player ] [ c ] -> [ player ] [ random ab ]\n[ t ] -> [ randomdir t ]",
             "pcc/.t./..."}
          .text();
  std::set<std::string> boards;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const auto game = level_of("puzzlescript", text, {.seed = seed}).start();
    game->play("X");
    boards.insert(game->state_text());
  }
  EXPECT_EQ(boards.size(), 2 * 2 * 4);
}

}  // namespace
}  // namespace parproof::tests
