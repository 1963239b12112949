#include "parproof/match3/simulator.hpp"
#include "match3/level_file.hpp"
#include "match3/notation.hpp"
#include "match3/plain_model.hpp"
#include "match3/rules.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

using match3::Simulator;

const std::string cascade_board = "c1 a0 a0 b1/a1 b0 a0 c0/a0 a1 c0 b1/a0 b0 a0 c0";

TEST(Match3Simulator, ASwapCascadesRoundByRound) {
  Simulator game(cascade_board);
  const match3::Trace tried = game.try_move("swap 0,1 2,2");
  EXPECT_EQ(game.board(), cascade_board);
  EXPECT_EQ(game.score(), 0);
  const match3::Trace trace = game.apply("swap 0,1 2,2");
  EXPECT_EQ(tried.board, trace.board);
  ASSERT_EQ(trace.rounds.size(), 2U);
  EXPECT_EQ(trace.rounds[0].before.state, "c1 c0 a0 b1/a1 b0 a0 c0/a0 a1 a0 b1/a0 b0 a0 c0");
  EXPECT_EQ(trace.rounds[0].after.state, "c1 c0 .. b1/a1 b0 .. c0/a0 a1 a1 b1/a0 b0 .. c0");
  EXPECT_THAT(trace.rounds[0].groups[0].tiles, ElementsAre(2, 6, 10, 14));
  EXPECT_EQ(trace.rounds[0].groups[0].points, 20);
  EXPECT_EQ(trace.rounds[1].before.state, "c1 c0 b0 b1/a1 b0 c0 c0/a0 a1 c0 b1/a0 b0 a1 c0");
  EXPECT_EQ(trace.rounds[1].after.state, "c1 c0 b0 b1/.. b0 c0 c0/a0 a2 c0 b1/a0 b0 .. c0");
  EXPECT_EQ(game.board(), "a0 c0 a0 b1/c1 b0 b0 c0/a0 a2 c0 b1/a0 b0 c0 c0");
  EXPECT_EQ(trace.drawn, 5);
  EXPECT_EQ(game.score(), 60);
  EXPECT_EQ(
      Simulator(cascade_board, {.table = match3::Table::basic}).try_move("swap 0,1 2,2").points, 5);
}

TEST(Match3Simulator, ARemovalScoresAndCrossingLinesAreOneGroup) {
  const match3::Trace trace =
      Simulator("c0 b1 c0 c0/c0 c0 b0 a0/a0 c0 b0 b1/a0 a0 b1 b0").try_move("remove 2,2");
  EXPECT_EQ(trace.board, "c0 b0 a0 a0/c0 b1 c0 a0/a0 c1 b0 b1/a0 a0 b1 b0");
  EXPECT_EQ(trace.rounds.at(0).groups.size(), 1U);
  EXPECT_EQ(trace.points, 40);
  EXPECT_EQ(trace.drawn, 5);
}

// Labels: heavy
TEST(Match3Simulator, TheSearchedMovesAgreeWithThePlainModel) {
  Random random(3);
  for (int trial = 0; trial < 12; ++trial) {
    const int size = 3 + (trial % 6);
    std::string board = Simulator(size, {.seed = random.next()}).board();
    // Half have triples from the start, and of every level.
    for (std::size_t at = 1; trial >= 6 && at < board.size(); at += 3) {
      board[at - 1] = "ab"[random.below(2)];
      board[at] = "00344"[random.below(5)];
    }
    const std::string queue = "abccbaacbbacabcba";
    const match3::Rules rules(size, queue, match3::Table::king);
    const Text text(board);
    const match3::Layout start{match3::read_board(text.lines()).second};
    std::map<std::string, std::string> outcomes;
    const auto record = [&](match3::Action action, const match3::Layout& next, int points) {
      outcomes[action_text(action)] = board_text(size, next.board) + " " + std::to_string(points);
    };
    rules.for_each_action(
        start.board,
        [&](std::span<const match3::Action> actions) {
          const auto cascades = rules.play_each(start, actions, {});
          for (std::size_t index = 0; index < actions.size(); ++index) {
            match3::Layout next = start;
            EXPECT_EQ(cascades[index].points, rules.play(next, actions[index]));
            EXPECT_EQ(cascades[index].layout, next);
            record(actions[index], next, cascades[index].points);
          }
        },
        [&](match3::Action action) {
          match3::Layout next = start;
          next.board.exchange(action.first, action.second);
          record(action, next, 0);
        });
    ASSERT_EQ(outcomes.size(), size * size * ((size * size) + 1) / 2U);
    PlainMatch3(board, queue).for_each_move([&](const std::string& move, const PlainMatch3& next) {
      ASSERT_EQ(outcomes[move], next.text() + " " + std::to_string(next.score)) << board << move;
    });
  }
}

TEST(Match3Simulator, RandomBoardsHaveNoTriplesAndFollowTheSeed) {
  for (int size = 3; size <= 7; ++size) {
    const Text board(Simulator(size, {.seed = 5}).board());
    EXPECT_EQ(
        match3::anchors_of(match3::Lines(size).triples(match3::read_board(board.lines()).second)),
        0U);
  }
  // Pinned, since the draws must be the same on every platform.
  Simulator game(3, {.queue = "", .seed = 1});
  EXPECT_EQ(game.board(), "a0 b0 b0/b0 c0 c0/c0 b0 a0");
  EXPECT_EQ(game.apply("remove 2,0").board, "c0 b0 b0/a0 c0 c0/b0 b0 a0");
  EXPECT_NE(Simulator(6, {.seed = 1}).board(), Simulator(6, {.seed = 2}).board());
}

TEST(Match3Simulator, BadMovesSayWhyAndChangeNothing) {
  const std::string board = "a0 a0 b0/b0 b0 a0/a0 c0 c0";
  Simulator game(board, {.queue = "a"});
  const auto refusal = [&](const std::string& move) -> std::string {
    try {
      game.apply(move);
    } catch (const IllegalMove& illegal) {
      return illegal.what();
    }
    return "legal";
  };
  EXPECT_THAT(refusal("swap 1,1 1,1"), HasSubstr("with itself"));
  EXPECT_THAT(refusal("remove 3,0"), HasSubstr("there is no cell 3,0"));
  EXPECT_THAT(refusal("swap 0,0"), HasSubstr("expected 'swap r,c r,c'"));
  EXPECT_EQ(game.board(), board);
  EXPECT_THROW(Simulator(9), InputError);
  EXPECT_THROW(Simulator(board, {.queue = "abd"}), InputError);
}

}  // namespace
}  // namespace parproof::tests
