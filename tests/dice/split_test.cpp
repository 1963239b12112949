#include "dice/random_levels.hpp"
#include "parproof/solve.hpp"
#include "support/support.hpp"
#include "techniques/split/split_search.hpp"

namespace parproof::tests {

namespace {

TEST(Splits, AgreeWithSearchFromBothEnds) {
  const std::array<std::string, 4> effects = {"BASIC", "BASIC", "WIDE 2", "GEAR"};
  const std::array<std::pair<int, int>, 5> sizes = {{{2, 2}, {2, 4}, {3, 3}, {3, 4}, {4, 4}}};
  Random random(9);
  int by_split = 0;
  for (int round = 0; round < 60; ++round) {
    const auto [rows, columns] = random.pick(sizes);
    const Board goal = shuffled(numbered_board(rows, columns, random.between(1, 3)), random);
    const auto position =
        level_of("dice",
                 dice_level({random.pick(effects), random.pick(effects), "NONE"}, goal, goal))
            .start();
    for (int move = random.between(1, 8); move > 0; --move)
      position->play(random.pick(position->moves()));
    if (position->solved()) continue;
    detail::Context context({.threads = 1 + static_cast<unsigned>(round % 2)});
    const detail::Space space(*position, context);
    detail::SearchBounds bounds(space, context);
    bounds.raise_lower_bound(1, {});
    detail::SplitSearch(bounds).try_instead_of(2e5);

    const int optimum = optimum_of(solve(*position, {.algorithm = "bidirectional"}));
    ASSERT_LE(bounds.lower_bound(), optimum) << position->level_text();
    if (!bounds.has_solution()) continue;
    ++by_split;
    EXPECT_EQ(optimum_of(bounds.result()), optimum) << position->level_text();
    if (optimum > 1) {
      EXPECT_THAT(bounds.result().relies_on, ElementsAre("permuting", "split"));
    }
  }
  EXPECT_GT(by_split, 35);
}

// Labels: heavy
TEST(Splits, TakeOverAShuffledTorusUnlessTheyAreSwitchedOff) {
  Random random(3);
  const Board goal = numbered_board(4, 4);
  const auto position =
      level_of("dice", dice_level({"BASIC", "BASIC", "NONE"}, shuffled(goal, random), goal))
          .start();
  const auto with = solve(*position);
  const auto without = solve(*position, {.techniques = {.splits = false}});
  EXPECT_EQ(optimum_of(with), optimum_of(without));
  EXPECT_THAT(with.relies_on, ::testing::Contains("split"));
  EXPECT_THAT(without.relies_on, Not(::testing::Contains("split")));
}

}  // namespace

}  // namespace parproof::tests
