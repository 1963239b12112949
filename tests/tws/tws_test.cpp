#include "parproof/detail/context.hpp"
#include "parproof/detail/space.hpp"
#include "parproof/solve.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

const std::string triangle = "Set A 3 3\nSolved\nEnd\nMove M\nA\n2 3 1\n1 0 0\nEnd\n";

std::string state_in(const std::string& text) {
  return level_of("tws", text).start()->state_text();
}

TEST(Tws, ATwistBelongsToTheSlotLeftInAMoveAndToTheOneReachedElsewhere) {
  EXPECT_EQ(state_in(triangle + "ScrambleAlg s\nM\nEnd\n"), "2 3 1+1");
  EXPECT_EQ(
      state_in(triangle + "MoveTransformation T\nA\n1 2 0\n1 0 0\nEnd\nScrambleAlg s\nT\nEnd\n"),
      "2+1 3 1");
  EXPECT_EQ(state_in(triangle + "Scramble s\nA\n2 3 1\n1 0 0\nEnd\n"), "2+1 3 1");
  EXPECT_EQ(state_in(triangle + "ScrambleState s\nA\n1 2 0\nEnd\n"), "2 3 1");
  EXPECT_EQ(state_in(triangle + "CPOS 470\n"), "2+1 3+1 1");
}

TEST(Tws, PowersSequencesAliasesAndMetrics) {
  EXPECT_THAT(level_of("tws", triangle).start()->moves(),
              ElementsAre("M", "M2", "M3", "M4", "M4'", "M3'", "M2'", "M'"));
  const std::string text = triangle +
                           "MoveAlias Back N'\nMoveSequence N M x\nMove x\nA\n1 3 "
                           "2\nEnd\nScrambleAlg s\nM x\nBack M3\nEnd\n";
  EXPECT_EQ(state_in(text), "1+1 2+1 3+1");
  const auto start = level_of("tws", text, {{{"moves", "M"}, {"metric", "single-step"}}}).start();
  EXPECT_THAT(start->moves(), ElementsAre("M", "M'"));
  EXPECT_EQ(solve(*start).length(), 3);
  EXPECT_THROW(start->play("x"), IllegalMove);
}

TEST(Tws, IgnoredTwistsAndIllegalStates) {
  const std::string wild =
      "Set A 2 2\nSolved\nA\n1 2\n? 0\nEnd\nMove M\nA\n1 2\n1 0\nEnd\nScrambleAlg s\nM\nEnd\n";
  EXPECT_TRUE(level_of("tws", wild).start()->solved());
  const std::string ring = "Set A 5 1\nSolved\nEnd\nMove M\nA\n2 3 4 5 1\nEnd\n";
  const Settings steps{{{"metric", "single-step"}}};
  EXPECT_EQ(solve(*level_of("tws", ring + "ScrambleAlg s\nM2\nEnd\n", steps).start()).length(), 2);
  EXPECT_EQ(solve(*level_of("tws", ring + "Illegal A 1 2\nScrambleAlg s\nM2\nEnd\n", steps).start())
                .length(),
            3);
}

/// A state of one word has its own way of making moves, a dozen at a time.
TEST(Tws, StatesOfEveryWidthMoveByThePlainRules) {
  for (const int size : {7, 20, 60}) {
    std::string text = "Set A " + std::to_string(size) + " 2\nSolved\nEnd\n";
    for (const int stride : {1, 2, 3}) {
      std::string twists;
      text += "Move " + std::string(stride, 'M') + "\nA\n";
      for (int slot = 0; slot < size; ++slot) {
        text += std::to_string(((slot + stride) % size) + 1) + " ";
        twists += slot == stride ? "1 " : "0 ";
      }
      text.append("\n").append(twists).append("\nEnd\n");
    }
    const auto start = level_of("tws", text + "ScrambleAlg s\nM2 MMM' MM\nEnd\n").start();
    detail::Context context({});
    const detail::Space space(*start, context);
    EdgeBatch batch;
    space.expand(detail::Direction::forward, space.start(), batch);
    std::vector<Word> played;
    for (const std::string& move : start->moves()) {
      const auto game = start->clone();
      game->play(move);
      std::ranges::copy(space.key_at(*game), std::back_inserter(played));
    }
    EXPECT_GT(start->moves().size(), 24U);
    EXPECT_TRUE(std::ranges::equal(batch.keys(), played)) << size;
  }
}

TEST(Tws, GroupTheorySeesTwists) {
  std::string text =
      "Set A 9 3\nSolved\nEnd\nMove L\nA\n2 3 4 5 1 6 7 8 9\n0 0 0 1 2 0 0 0 0\nEnd\nMove R\nA\n1 "
      "2 3 5 6 7 8 9 4\nEnd\nScramble s\nA\n1 2 3 4 5 6 7 8 9\n";
  EXPECT_EQ(
      solve(*level_of("tws", text + "1 0 0 0 0 0 0 0 0\nEnd\n").start(), {.any = true}).status,
      Status::unsolvable);
  EXPECT_TRUE(solve(*level_of("tws", text + "1 0 0 0 0 0 0 0 2\nEnd\n").start(), {.any = true})
                  .has_solution());
}

/// The goals have twins, ignored twists, a label too common for a table, and an illegal state.
TEST(Tws, TablesAndPruningKeepTheOptimumAndSpareWork) {
  const std::string moves =
      "Move L\nA\n2 3 4 1 5 6 7\n1 2 0 0 0 0 0\nEnd\nMove R\nA\n1 2 3 5 6 7 4\nB\n2 1 3\nEnd\n"
      "Move S\nB\n1 3 2\nEnd\n";
  Random random(0);
  std::uint64_t blind = 0;
  std::uint64_t plain = 0;
  std::uint64_t pruned = 0;
  for (const char* goal : {"Solved\nA\n1 1 2 3 4 4 4\n0 0 0 ? ? ? ?\nEnd\n",
                           "Solved\nA\n1 2 2 2 2 2 2\n0 ? ? ? ? ? ?\nEnd\nIllegal B 1 3\n"}) {
    std::string text = "Set A 7 3\nSet B 3 1\n" + (goal + moves);
    for (int count = 0; count < 12; ++count) {
      text += "ScrambleAlg s\n";
      for (int turn = 0; turn < 7; ++turn) text += random.pick(std::array{"L ", "L2 ", "R ", "S "});
      text += "\nEnd\n";
    }
    for (const Level& level : adapter_named("tws").read(Text(text), {})) {
      const auto start = level.start();
      const auto best = solve(*start, {.algorithm = "bfs", .threads = 1});
      const auto one = solve(*start, {.algorithm = "idastar", .threads = 1});
      const auto other = solve(*start, {.algorithm = "idastar:prune=yes", .threads = 1});
      EXPECT_EQ(optimum_of(one), optimum_of(best));
      EXPECT_EQ(optimum_of(other), optimum_of(best));
      blind += best.statistics.generated;
      plain += one.statistics.generated;
      pruned += other.statistics.generated;
    }
  }
  EXPECT_LT(plain, blind);
  EXPECT_LT(pruned, plain);
}

TEST(Tws, ScramblesAreToldFromOtherLooseFormats) {
  const Sandbox sandbox;
  for (const auto& [size, row] : {std::pair{"2", "2 1"}, {"9", "2 1 3 4 5 6 7 8 9"}}) {
    const std::string block = std::string("\nTILES\n") + row + "\nEnd\n";
    sandbox.write("a.tws", std::string("Set TILES ") + size + " 1\nSolved\nEnd\nMove M" + block);
    sandbox.write("a.scr", "Scramble s" + block);
    EXPECT_THAT(sandbox.run("solve a.scr --json --set definition=a.tws").object()["moves"].texts(),
                ElementsAre("M"));
  }
}

TEST(Tws, NamesEachFaultAndItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"Set A 3 1\nSolved\nEnd\nMove M\nA\n1 1 2\nEnd\n", "4: the move 'M' must name each slot"},
      {"Set A 3 1\nSolved\nB\n", "3: unknown set 'B'"},
      {"Set A 3 1\nSolved\nA\n1 2\n", "4: expected 3 words"},
      {triangle + "Mvoe N\n", "9: unknown statement 'Mvoe'; did you mean 'Move'?"},
      {triangle + "MoveSequence N M Q\n", "9: unknown move 'Q'"},
      {triangle + "Scramble s\nA\n1 1 2\nEnd\n", "9: the set 'A' must have the labels of the goal"},
      {triangle + "ScrambleAlg s\nM\n", "10: the file ends inside a block"},
      {triangle + "Move M2\nA\n2 1 3\nEnd\n", "two different moves are called 'M2'"},
      {"ScrambleAlg s\nM\nEnd\n", "1: scrambles need their puzzle"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(error_of("tws", text), HasSubstr(message));
}

// Labels: corpus
TEST(TwsCorpus, ScramblesGetTheirPublishedLengths) {
  SKIP_WITHOUT_SHARED();
  const Sandbox sandbox;
  const Path folder = shared_path("search/tws");
  for (const auto& row : read_table(folder / "answers.tsv")) {
    const std::string moves = row.at("moves") == "all" ? "" : " --set moves=" + row.at("moves");
    const Json object =
        sandbox
            .run("solve --json --memory-limit 4G " + word(folder / row.at("scramble_file")) +
                 "#id=" + row.at("scramble") + " --set definition=" +
                 word(folder / row.at("definition")) + " --set metric=" + row.at("metric") + moves)
            .object();
    EXPECT_EQ(object["status"].text() + object["length"].dump(), "optimal" + row.at("optimal"))
        << row.at("definition");
  }
  const Json cube =
      sandbox.run("explore --whole --counts --json --set moves=U,R,F " + word(folder / "2x2x2.tws"))
          .object();
  EXPECT_EQ(cube["per_depth"].dump(),
            "[1,9,54,321,1847,9992,50136,227536,870072,1887748,623800,2644]");
}

}  // namespace
}  // namespace parproof::tests
