#include "cli/game.hpp"

namespace parproof::tests {
namespace {

/// A game whose only level is `a`.
class Match3Commands : public Game {
 protected:
  Match3Commands() { std::filesystem::remove_all(path("game/levels")); }

  void level(const std::string& lines) const {
    write(file, "match3\n" + lines + "\nc1 a0 a0 b1\na1 b0 a0 c0\na0 a1 c0 b1\na0 b0 a0 c0\n");
  }

  void scores(std::int64_t perfect, const std::string& others = " 2 1") const {
    pack("A1 a " + std::to_string(perfect) + others + "\n");
  }

  [[nodiscard]] Json solved(const std::string& flags = "") const {
    return run("solve --json " + file + " " + flags).object();
  }

  const std::string file = "game/levels/a.txt";
};

TEST_F(Match3Commands, ReplayShowsEachRound) {
  level("moves 2");
  EXPECT_THAT(run("replay " + file + " 'swap 0,1 2,2'").out,
              HasSubstr("     a0  b0 [a0] c0 \n"
                        "      a0 at 0,2 1,2 2,2 3,2: 20 points\n"
                        "     c1  c0  ..  b1 \n"));
  const Json replay = run("replay --json " + file + " 'swap 0,1 2,2' 'swap 0,0 0,2'").object();
  EXPECT_EQ(replay["state"].text(), "a0 c0 a0 b1/c1 b0 b0 c0/a0 a2 c0 b1/a0 b0 c0 c0");
  EXPECT_EQ(replay["score"].integer(), 60);
  EXPECT_TRUE(replay["solved"].is_true());
  EXPECT_EQ(replay["turns"].items().size(), 2U);
  ASSERT_EQ(replay["trace"].items().size(), 2U);
  EXPECT_THAT(replay["trace"].items()[1]["groups"].items().at(0)["cells"].texts(),
              ElementsAre("1,0", "2,1", "3,2"));
}

// Labels: heavy
TEST_F(Match3Commands, AEndlessCascadeIsIllegal) {
  std::string text = "match3\nqueue c\n";
  for (int row = 0; row < 8; ++row) text += "a4 a4 a4 a4 a4 a4 a4 a4\n";
  write(file, text);
  const Output replay = run("replay " + file + " 'swap 0,0 7,4'");
  EXPECT_EQ(replay.code, 1);
  EXPECT_THAT(replay.err, HasSubstr("its cascade is endless"));
  EXPECT_THAT(solved()["reason"].text(), HasSubstr("every move starts an endless cascade"));
}

TEST_F(Match3Commands, ScoresAndEstimatesComeBackFromTheCache) {
  for (const std::string lines : {"moves 2", "refill random\ntarget 200\nmoves 1"}) {
    level(lines);
    const Json first = solved("--top 3 --samples 64");
    Json second = solved("--top 3 --samples 64");
    EXPECT_TRUE(second["cached"].is_true());
    second.set("cached", false);
    EXPECT_EQ(second.dump(), first.dump());
    EXPECT_TRUE(first["lower_bound"].is_null());
    EXPECT_EQ(first["score"].number(), first["top"].items().at(0)["score"].number());
    EXPECT_EQ(solved("--top 4 --samples 64")["top"].items().size(), 4U);
  }
  const Output estimate = run("solve --samples 64 " + file);
  EXPECT_EQ(estimate.code, 0);
  EXPECT_THAT(estimate.out, HasSubstr("estimate: "));
}

TEST_F(Match3Commands, ABoundedScoreIsAnAnswerOnlyWithoutAProof) {
  level("moves 9");
  EXPECT_EQ(run("solve --node-limit 100 " + file).code, 3);
  EXPECT_EQ(run("solve --algorithm beam:width=5 " + file).code, 0);
  EXPECT_EQ(solved("--any")["status"].text(), "bounded");
}

TEST_F(Match3Commands, VerifyHoldsAPerfectScoreAgainstTheHighest) {
  level("moves 2");
  const std::int64_t best = solved()["score"].integer();
  scores(best);
  EXPECT_THAT(verified(), ElementsAre("0"));
  scores(best + 1);
  EXPECT_THAT(verified(), ElementsAre("1", "par-unreachable main.txt:2"));
  EXPECT_THAT(verified("game --algorithm beam"), ElementsAre("3"));
  scores(best - 1);
  EXPECT_THAT(verified(), ElementsAre("0", "par-beatable main.txt:2"));
  scores(best, " 5 5");
  EXPECT_THAT(verified(), ElementsAre("1", "thresholds-out-of-order main.txt:2"));

  level("moves 2\ntarget " + std::to_string(best));
  scores(2, " 3 4");
  EXPECT_THAT(verified(), ElementsAre("0"));
  level("moves 2\ntarget " + std::to_string(best + 1));
  EXPECT_THAT(verified(), ElementsAre("1", "unsolvable a.txt:1"));
}

TEST_F(Match3Commands, StarsInPointsFall) {
  level("moves 2");
  const std::int64_t best = solved()["score"].integer();
  scores(1, " 2 3");
  EXPECT_EQ(run("stars game --write --three-star +10 --two-star 2").code, 0);
  EXPECT_EQ(read("game/packs/main.txt"), "Main\nA1 a " + std::to_string(best) + " " +
                                             std::to_string(best - 10) + " " +
                                             std::to_string(best / 2) + "\n");
  EXPECT_THAT(verified("game --strict"), ElementsAre("0"));
}

TEST_F(Match3Commands, StarsUnderChanceArePercentilesOfTheOdds) {
  level("refill random\nmoves 2");
  pack("A1 a\n");
  const Json odds = run("odds --json --simulate 50 " + file).object();
  const auto percentile = [&](int policy, int index) {
    return odds["policies"].items().at(policy)["percentiles"].items().at(index)["score"].number();
  };
  const Json proposed = run("stars game --write --json --samples 50").object()["proposed"];
  ASSERT_EQ(proposed.items().size(), 3U);
  EXPECT_EQ(proposed.items()[0].number(), percentile(2, 5));
  EXPECT_EQ(proposed.items()[1].number(), percentile(1, 3));
  EXPECT_EQ(proposed.items()[2].number(), percentile(0, 3));
  EXPECT_THAT(verified("game --strict --samples 50"), ElementsAre("0"));
  scores(9'000'000);
  EXPECT_THAT(verified("game --samples 50"), ElementsAre("3"));
  scores(3);
  level("refill random\nmoves 1\ntarget a4");
  EXPECT_THAT(verified("game --samples 50"), ElementsAre("3"));
}

TEST_F(Match3Commands, OddsAreTheSameOnAnyThreads) {
  level("refill random\nmoves 3\ntarget 70");
  const std::string odds = "odds --json --simulate 100 " + file;
  const Json policies = run(odds + " --threads 1").object()["policies"];
  EXPECT_EQ(run(odds + " --threads 3").object()["policies"].dump(), policies.dump());
  ASSERT_EQ(policies.items().size(), 3U);
  double weaker = 0;
  for (const Json& policy : policies.items()) {
    EXPECT_GT(policy["mean_score"].number(), weaker);
    weaker = policy["mean_score"].number();
    const std::vector<Json>& within = policy["target_within"].items();
    ASSERT_EQ(within.size(), 3U);
    EXPECT_LT(within[0]["chance"].number(), within[2]["chance"].number());
  }
  EXPECT_EQ(run(odds + " --node-limit 5").code, 3);
  write("ring.txt", ring_level(1));
  EXPECT_THAT(run("odds ring.txt").err, HasSubstr("no element of chance"));
}

}  // namespace
}  // namespace parproof::tests
