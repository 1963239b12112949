#include <set>

#include "support/support.hpp"

namespace parproof::tests {
namespace {

/// Solves copies without their notes, so that every solution is the search's own.
void expect_dice_optima(const Path& table, const Path& folder, std::size_t count) {
  const Sandbox sandbox;
  std::map<std::string, std::string> optima;
  for (const auto& row : read_table(table)) {
    if (row.at("optimum") == "open") continue;
    const std::string name = row.at("level") + ".txt";
    const Text text(read_file(folder / name));
    const Line& goal = text.lines()[4];
    sandbox.write(name, text.bytes().substr(0, text.offset_of(goal.raw) + goal.raw.size()));
    optima[name] = row.at("optimum");
  }
  const Output output = sandbox.run("solve . --json --memory-limit 4G");
  EXPECT_EQ(output.code, 0);
  EXPECT_EQ(output.objects().size(), count);
  for (const Json& object : output.objects()) {
    const std::string& name = object["level"].text();
    EXPECT_EQ(std::to_string(object["length"].integer()), optima.at(name)) << name;
  }
}

// Labels: corpus
TEST(DiceCorpus, TheGamesLevelsGetTheirOptima) {
  SKIP_WITHOUT_SHARED();
  expect_dice_optima(shared_path("dice/expected.tsv"), shared_path("dice/levels"), 422);
}

// Labels: corpus
TEST(DiceCorpus, ScrambledLevelsGetTheirOptima) {
  SKIP_WITHOUT_SHARED();
  expect_dice_optima(shared_path("dice/scrambled/expected.tsv"), shared_path("dice/scrambled"), 7);
}

// Labels: corpus
TEST(DiceCorpus, VerifyFindsTheGamesFaultsAndStarsMendsThem) {
  SKIP_WITHOUT_SHARED();
  const Sandbox sandbox;
  ASSERT_EQ(
      sandbox.shell("cp -r " + word(shared_path("dice")) + "/{packs,levels} . && chmod -R u+w .")
          .code,
      0);
  const std::string limits = " --node-limit 2e6 --time-limit none --memory-limit 4G";
  const Output output = sandbox.run("verify packs levels --json" + limits);
  EXPECT_EQ(output.code, 1);
  EXPECT_EQ(output.objects().size(), 423U);
  std::set<std::string> found;
  for (const Json& object : output.objects()) {
    for (const Json& finding : object["findings"].items()) {
      if (finding["code"].text() == "par-unconfirmed") continue;  // The work of the node limit.
      found.insert(Path(object["level"].text()).stem().string() + " " + finding["code"].text());
    }
  }
  EXPECT_THAT(found, ElementsAre("d_make_columns bad-note", "e_lava bad-note",
                                 "g_equator surplus-cells", "h_ls_upside_down_burger bad-note",
                                 "h_ls_upside_down_burger par-unreachable", "l_big_ai par-beatable",
                                 "l_make_columns bad-note"));

  EXPECT_NE(sandbox.run("stars packs --write" + limits).code, 2);
  const Output changed =
      sandbox.shell("diff -r " + word(shared_path("dice/packs")) + " packs | grep -c '^>'");
  EXPECT_EQ(changed.out, "2\n");
  EXPECT_EQ(sandbox.run("verify packs levels --allow unknown" + limits).code, 0);
}

}  // namespace
}  // namespace parproof::tests
