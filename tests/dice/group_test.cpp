#include "dice/random_levels.hpp"
#include "parproof/solve.hpp"
#include "support/support.hpp"
#include "techniques/group/group_solver.hpp"

namespace parproof::tests {
namespace {

Result<std::string> solve_any(const std::string& effect, const Board& start, const Board& goal) {
  return solve(*level_of("dice", dice_level({effect, effect, "NONE"}, start, goal)).start(),
               {.any = true});
}

// Labels: heavy
TEST(Groups, AgreeWithExhaustiveSearch) {
  const std::array<std::string, 4> effects = {"BASIC", "WIDE 2", "GEAR", "CAROUSEL"};
  const std::array<std::pair<int, int>, 4> sizes = {{{2, 2}, {2, 3}, {2, 4}, {3, 3}}};
  Random random(5);
  int unsolvable = 0;
  for (int round = 0; round < 160; ++round) {
    const auto [rows, columns] = random.pick(sizes);
    const Board goal = shuffled(numbered_board(rows, columns, random.between(rows - 1, 3)), random);
    const std::string text = dice_level({random.pick(effects), random.pick(effects), "NONE"},
                                        shuffled(goal, random), goal);
    const auto position = level_of("dice", text).start();
    if (position->solved()) continue;
    detail::Context context({});
    const detail::Space space(*position, context);
    detail::SearchBounds bounds(space, context);
    detail::GroupSolver(bounds).construct(UINT64_MAX);

    const bool solvable = solve(*position, {.algorithm = "bidirectional"}).has_solution();
    unsolvable += solvable ? 0 : 1;
    ASSERT_EQ(bounds.result().status, solvable ? Status::bounded : Status::unsolvable) << text;
    if (solvable) {
      EXPECT_EQ(detail::replay_moves(*position, space.texts_of(bounds.solution().actions())).fault,
                "");
    }
  }
  EXPECT_GT(unsolvable, 30);
  EXPECT_LT(unsolvable, 130);
}

TEST(Groups, RefuteASwapOnAnOddBoardUnlessTwoCellsAreEqual) {
  Board goal = numbered_board(5, 5);
  Board start = goal;
  std::swap(start[0][1], start[3][2]);
  const auto result =
      solve(*level_of("dice", dice_level({"BASIC", "BASIC", "NONE"}, start, goal)).start());
  EXPECT_EQ(result.status, Status::unsolvable);
  EXPECT_EQ(result.algorithm, "group");

  goal[2][2] = start[2][2] = "0";
  EXPECT_TRUE(solve_any("BASIC", start, goal).has_solution());
}

// Labels: heavy
TEST(Groups, SettleLargeShuffles) {
  Random random(1);
  const auto shuffled_board =
      solve_any("BASIC", shuffled(numbered_board(6, 6), random), numbered_board(6, 6));
  EXPECT_EQ(shuffled_board.status, Status::bounded);
  EXPECT_LT(shuffled_board.length(), 400);
  for (const char* effect : {"GEAR", "WIDE 2", "WIDE 3", "CAROUSEL"}) {
    for (const int side : {4, 6}) {
      for (const int repeats : {1, 2, side}) {
        const Board goal = numbered_board(side, side, repeats);
        EXPECT_NE(solve_any(effect, shuffled(goal, random), goal).status, Status::unknown);
      }
    }
  }
}

}  // namespace
}  // namespace parproof::tests
