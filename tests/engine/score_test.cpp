#include "analysis/chance/intervals.hpp"
#include "analysis/chance/playtest.hpp"
#include "parproof/parproof.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

/// A walk along a row of squares, with no packed form. A stride may lose points, two strides lead
/// to the same square, and play ends early on the last. With luck, a coin decides whether the
/// longest stride scores 10 or nothing.
struct Walk {
  using State = int;
  using Move = int;
  static constexpr Abilities abilities = {Ability::scored, Ability::chance};
  static constexpr int last = 6;

  int moves = 0;
  bool lucky = false;

  [[nodiscard]] Abilities applicable() const {
    return lucky ? abilities : abilities.without(Ability::chance);
  }
  static State start() { return 0; }
  static bool solved(State state) { return state == last; }
  static bool has_target() { return true; }
  [[nodiscard]] int moves_left(State /*state*/) const { return moves; }

  static void scored_successors(State state, const auto& emit) {
    if (state == last) return;
    emit(0, state + 1, -3);
    emit(1, state + 1, state == 3 ? 20 : -1);
    emit(2, std::min(last, state + 2), 2);
  }
  static void successors(State state, const auto& emit) {
    scored_successors(state, [&](Move move, State next, int /*points*/) { emit(move, next); });
  }

  static void choices(State state, const auto& emit) {
    if (state == last) return;
    emit(1, 2);
    emit(6, 0);
  }
  static int sample(State& state, Move move, Random& random) {
    state = std::min(last, state + move);
    return move == 1 ? 2 : 10 * random.between(0, 1);
  }
};

TEST(HighestScore, TakesALossForALaterGain) {
  EXPECT_EQ(solve(Walk{0}).score, 0);
  EXPECT_EQ(solve(Walk{2}).score, 4);
  for (const char* algorithm : {"auto", "bfs", "beam"}) {
    const auto result = solve(Walk{9}, {.algorithm = algorithm});
    EXPECT_EQ(result.objective, Objective::highest_score);
    EXPECT_EQ(result.score, 23);
    EXPECT_EQ(result.length(), 4);
    EXPECT_EQ(result.moves.at(2), 1);
  }
  EXPECT_LT(solve(Walk{9}, {.algorithm = "beam:width=1"}).score, 23);
}

TEST(HighestScore, ALongGameWithFewPositionsIsStillProved) {
  const auto result = solve(Walk{500});
  EXPECT_EQ(result.status, Status::optimal);
  EXPECT_EQ(result.score, 23);
}

TEST(Sampling, RanksFirstMovesByTheirMean) {
  const auto result = solve(Walk{1, true});
  EXPECT_EQ(result.status, Status::estimate);
  EXPECT_THAT(result.moves, ElementsAre(6));
  ASSERT_EQ(result.top.size(), 2U);
  EXPECT_NEAR(result.top[0].expected_score->value, 5, 0.25);
  EXPECT_EQ(result.top[0].chance->value, 1);
  EXPECT_EQ(result.top[1].expected_score->high, 2);
}

TEST(Sampling, PoliciesPlayAsTheyAreNamedOnAnyThreads) {
  const Walk walk{2, true};
  const auto play = [&](unsigned threads) {
    detail::Context context({.threads = threads});
    return detail::play_games(detail::Space(detail::bridge_to(walk, context), context), context,
                              {.games = 2000})
        .policies;
  };
  const std::vector<PolicyOdds> odds = play(1);
  EXPECT_NEAR(odds[0].chance_within(1).value, 0.5, 0.04);
  EXPECT_NEAR(odds[0].chance_within(2).value, 0.75, 0.04);
  EXPECT_EQ(odds[1].mean_score.value, 4);
  EXPECT_EQ(odds[2].chance_within(1).value, 1);
  EXPECT_EQ(play(4)[0].scores, odds[0].scores);
}

TEST(Sampling, IntervalsMatchTheTextbook) {
  const Estimate share = detail::share_of(8, 10);
  EXPECT_NEAR(share.low, 0.4902, 1e-4);
  EXPECT_NEAR(share.high, 0.9433, 1e-4);
  EXPECT_NEAR(detail::share_of(0, 100).high, 0.0370, 1e-4);
  std::vector<std::int64_t> ranks;
  while (ranks.size() < 100) ranks.push_back(std::ssize(ranks) + 1);
  const Estimate median = detail::quantile_of(ranks, 50);
  EXPECT_THAT((std::array{median.low, median.value, median.high}), ElementsAre(40, 50, 61));
  EXPECT_NEAR(detail::mean_of(ranks).high, 50.5 + 5.686, 1e-3);
}

}  // namespace
}  // namespace parproof::tests
