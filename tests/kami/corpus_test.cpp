#include "parproof/solve.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

Level shared_kami_level(const std::string& name) {
  return level_of("kami", read_file(shared_path("kami/" + name + ".kami")));
}

// Labels: corpus
TEST(KamiCorpus, TheGamesLevelsGetTheirOptima) {
  SKIP_WITHOUT_SHARED();
  int known = 0;
  for (const auto& row : read_table(shared_path("kami/expected.tsv"))) {
    if (row.at("optimum") == "-") continue;
    ++known;
    for (const std::string folder : {"levels/", "grids/"}) {
      const Level level = shared_kami_level(folder + row.at("name"));
      const auto result = solve(*level.start());
      EXPECT_THAT(level.rules, HasSubstr(", " + row.at("regions") + " regions"));
      EXPECT_EQ(name_of(result.status), "optimal") << row.at("name");
      EXPECT_EQ(std::to_string(result.length()), row.at("optimum")) << row.at("name");
    }
  }
  EXPECT_EQ(known, 149);
}

// Labels: corpus
TEST(KamiCorpus, TheEasierOpenLevelsAreProved) {
  SKIP_WITHOUT_SHARED();
  const std::map<std::string, int> optima = {{"k1-p36", 9},
                                             {"k2-111-bud3", 17},
                                             {"k2-112-bud4", 15},
                                             {"k2-113-bud5", 17},
                                             {"k2-114-bud6", 15}};
  for (const auto& [name, optimum] : optima) {
    const auto result = solve(*shared_kami_level("levels/" + name).start());
    EXPECT_EQ(name_of(result.status), "optimal") << name;
    EXPECT_EQ(result.length(), optimum) << name;
  }
}

// Labels: corpus
TEST(KamiCorpus, CounterexamplesGetTheirOptima) {
  SKIP_WITHOUT_SHARED();
  for (const std::string name :
       {"biggest-merge", "chain", "neighbour-colour-islands", "one-region"}) {
    const Level level = shared_kami_level("counterexamples/" + name);
    EXPECT_EQ(solve(*level.start()).length(), level.move_limit->moves) << name;
  }
}

// Labels: corpus
TEST(FloodCorpus, PublishedOptimaMatchBoardByBoard) {
  SKIP_WITHOUT_SHARED();
  const std::map<std::string, std::size_t> counts = {
      {"pc19", 1000}, {"floodtest1000", 5}, {"b10c15n1000", 10}, {"b12c12n1000", 10}};
  for (const auto& [name, count] : counts) {
    const Settings settings{{{"origin", name == "floodtest1000" ? "centre" : "top-left"}}};
    const auto levels = adapter_named("flood").read(
        Text(read_file(shared_path("flood/" + name + ".txt"))), settings);
    const auto rows = read_table(shared_path("flood/" + name + ".tsv"));
    for (std::size_t board = 0; board < count; ++board) {
      const auto result = solve(*levels.at(board).start());
      EXPECT_EQ(name_of(result.status), "optimal");
      EXPECT_EQ(std::to_string(result.length()), rows.at(board).at("optimum")) << name << board;
    }
  }
}

}  // namespace
}  // namespace parproof::tests
