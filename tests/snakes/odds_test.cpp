#include <cmath>
#include <numeric>

#include "analysis/chance/exact_odds.hpp"
#include "analysis/chance/race_sample.hpp"
#include "analysis/chance/tuning.hpp"
#include "parproof/solve.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

ExactOdds odds_of(const std::string& text) {
  detail::Context context({});
  return exact_odds(*level_of("snakes", text).race, context, detail::Detail::full);
}

std::string snakes_between(int first, int last) {
  std::string text;
  for (int head = first; head <= last; ++head) text += "snake " + std::to_string(head) + " 2\n";
  return text;
}

TEST(SnakesOdds, AnExactFinishIsGeometric) {
  const ExactOdds odds = odds_of("snakes 6");
  EXPECT_NEAR(*odds.mean, 6, 1e-12);
  EXPECT_NEAR(*odds.variance, 30, 1e-11);
  EXPECT_EQ(odds.median, 4);
  EXPECT_EQ(odds.mode, 1);
  for (std::size_t turns = 1; turns < odds.distribution.size(); ++turns)
    EXPECT_NEAR(odds.distribution[turns] / std::pow(5.0 / 6, turns - 1), 1.0 / 6, 1e-12);
  EXPECT_EQ(odds.distribution.size(), 153U);
  EXPECT_NEAR(odds.places[0].visits, 1, 1e-12);
  EXPECT_NEAR(*odds.places[3].turns_to_go, 6, 1e-12);
  EXPECT_NEAR(odds_of("snakes 6\nplayers 2").win[0], 6.0 / 11, 1e-12);
  EXPECT_NEAR(odds_of("snakes 6\nplayers 2\nturn 2").win[0], 5.0 / 11, 1e-12);
}

TEST(SnakesOdds, TheSolversAgreeWithTheDistributionAndTheSearch) {
  for (int seed = 0; seed < 25; ++seed) {
    Random random(seed);
    const std::string text = seed == 0 ? "snakes 1500\nsnake 900 20\nladder 30 700\n"
                             : seed == 1
                                 ? "snakes 14\nrules duel players=3 q=0.5\nsnake 9 4\nladder 5 14\n"
                                 : adapter_named("snakes").sample_level(random);
    SCOPED_TRACE(text);
    const ExactOdds odds = odds_of(text);
    EXPECT_NEAR(std::accumulate(odds.win.begin(), odds.win.end(), odds.endless), 1, 1e-10);
    EXPECT_EQ(solve(*level_of("snakes", text).start(), {.threads = 1}).length(),
              odds.fewest.value_or(0));
    if (!odds.mean) continue;
    double mean = 0;
    double variance = 0;
    for (int turns = 0; turns < std::ssize(odds.distribution); ++turns) {
      mean += turns * odds.distribution[turns];
      variance += std::pow(turns - *odds.mean, 2) * odds.distribution[turns];
    }
    EXPECT_NEAR(mean / *odds.mean, 1, 1e-9);
    EXPECT_NEAR(variance / *odds.variance, 1, 1e-7);
  }
}

TEST(SnakesOdds, ThrownDiceAgree) {
  for (const std::string rules : {"duel p=0.4 q=0.5 six=move", "duel p=0.7 push=0 players=3"}) {
    const std::string text = "snakes 24\nladder 3 9\nsnake 20 12\nsnake 12 5\nrules " + rules;
    const ExactOdds odds = odds_of(text);
    detail::Context context({});
    const RaceSample sample = sample_race(*level_of("snakes", text).race, context, 20'000);
    EXPECT_NEAR(sample.mean->value, *odds.mean, sample.mean->high - sample.mean->low);
    EXPECT_NEAR(sample.win.back().value, odds.win.back(), 0.014);
  }
}

TEST(SnakesOdds, TrapsLeaveNoMean) {
  const std::string wall = "snakes 20\n" + snakes_between(10, 15);
  EXPECT_FALSE(odds_of(wall).fewest);
  EXPECT_EQ(odds_of(wall).endless, 1);
  // Only a first roll of 1 gets past the wall.
  const ExactOdds odds = odds_of(wall + "ladder 1 17");
  EXPECT_FALSE(odds.mean || odds.variance || odds.median);
  EXPECT_NEAR(odds.endless, 5.0 / 6, 1e-12);
  EXPECT_NEAR(odds_of(wall + "ladder 1 17\nplayers 2").endless, 25.0 / 36, 1e-12);
  EXPECT_TRUE(odds_of(wall + "players 2\nq 0.5").mean);
}

TEST(SnakesOdds, TuningFindsTheFirstCrossingAndNarrowPeaks) {
  const auto hill = [](double setting) { return 0.8 - std::pow(setting - 0.61, 2); };
  EXPECT_NEAR(*detail::tune(hill, 0.79).setting, 0.51, 1e-8);
  EXPECT_NEAR(*detail::tune(hill, 0.8 - 1e-6).setting, 0.609, 1e-8);
  EXPECT_EQ(detail::tune(hill, 0.1).setting, 0);
  const Tuning missed = detail::tune(hill, 0.81);
  EXPECT_FALSE(missed.setting);
  EXPECT_NEAR(missed.best_setting, 0.61, 1e-4);
}

TEST(SnakesCommands, VerifyTellsTrapsFromDeadBoards) {
  const Sandbox sandbox;
  const std::string wall = "snakes 20\n" + snakes_between(10, 15);
  sandbox.write("dead.txt", wall);
  sandbox.write("trap.txt", wall + "ladder 1 17");
  for (const std::string rules : {"classic", "'classic players=3'"}) {
    const Output output = sandbox.run("verify dead.txt trap.txt --json --set rules=" + rules);
    EXPECT_EQ(output.code, 1);
    EXPECT_EQ(output.objects().at(0)["findings"].items().at(0)["code"].text(), "unsolvable");
    EXPECT_EQ(output.objects().at(1)["findings"].items().at(0)["code"].text(), "can-trap");
  }
  EXPECT_THAT(sandbox.run("odds trap.txt").out, HasSubstr("infinite"));
}

TEST(SnakesCommands, LargeChainsAreRefusedButCanBeSimulated) {
  const Sandbox sandbox;
  sandbox.write("crowd.txt", "snakes 100\nrules duel\nplayers 4");
  const Output refused = sandbox.run("odds crowd.txt --memory-limit 1G");
  EXPECT_EQ(refused.code, 3);
  EXPECT_THAT(refused.err, HasSubstr("--simulate"));
  const Output sampled = sandbox.run("odds crowd.txt --memory-limit 1G --simulate 100 --json");
  EXPECT_EQ(sampled.code, 0);
  EXPECT_EQ(sampled.object()["status"].text(), "estimate");
}

TEST(SnakesCommands, GeneratedBoardsHaveTheirMean) {
  const Sandbox sandbox;
  sandbox.write("plain.txt", "snakes 40");
  const Output output = sandbox.run(
      "generate plain.txt --mean-turns 25 --count 2 --snakes 4 --ladders 2 --output new --json");
  ASSERT_EQ(output.objects().size(), 2U);
  for (const Json& object : output.objects()) {
    const std::string text = sandbox.read(object["level"].text());
    EXPECT_NEAR(*odds_of(text).mean, 25, 0.25);
    EXPECT_THAT(level_of("snakes", text).rules, HasSubstr("4 snakes, 2 ladders"));
  }
}

TEST(SnakesCommands, JumpsTuningAndTheReport) {
  const Sandbox sandbox;
  sandbox.write("one.txt", "snakes 12\nrules duel\nsnake 9 2");
  const Output output = sandbox.run("odds one.txt --jumps --tune q --win-rate 0.99 --json");
  EXPECT_EQ(output.code, 1);
  const Json object = output.object();
  EXPECT_TRUE(object["tuned"].is_null());
  EXPECT_NEAR(object["best_setting"].number(), 1, 1e-4);
  EXPECT_NEAR(object["jumps"].items().at(0)["mean"].number(),
              *odds_of("snakes 12\nrules duel").mean, 1e-9);
  EXPECT_EQ(sandbox.run("report one.txt --output page.html").code, 0);
  EXPECT_THAT(sandbox.read("page.html"), HasSubstr(R"("odds":{"mean":)"));
}

}  // namespace
}  // namespace parproof::tests
