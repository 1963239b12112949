#include "support/support.hpp"

namespace parproof::tests {
namespace {

double quantity_in(const Json& odds, const std::string& name) {
  if (name.starts_with("win")) return odds["win"].items().at(name.back() - '1').number();
  if (name != "p_within_100") return odds[name].number();
  const std::vector<Json>& chances = odds["distribution"].items();
  double sum = 0;
  for (std::size_t turns = 0; turns <= 100 && turns < chances.size(); ++turns)
    sum += chances[turns].number();
  return sum;
}

/// Checks either the rows that ask for a tuning or the others.
void check_expected_odds(bool tunings) {
  const Sandbox sandbox;
  std::map<std::string, Json> answers;
  for (const auto& row : read_table(shared_path("snakes/expected.tsv"))) {
    const std::string& name = row.at("quantity");
    const std::size_t split = name.find("_for_");
    if ((split != std::string::npos) != tunings) continue;
    std::string command = "odds --json " + word(shared_path("snakes/" + row.at("board"))) +
                          " --set 'rules=" + row.at("rules") + "'";
    if (tunings)
      command += " --tune " + name.substr(0, split) + " --win-rate " + name.substr(split + 5);
    SCOPED_TRACE(command);
    if (!answers.contains(command)) answers[command] = sandbox.run(command).object();
    const Json& odds = answers[command];
    if (row.at("value") == "none") {
      EXPECT_TRUE(odds["tuned"].is_null());
      EXPECT_GT(odds["best_win_rate"].number(), 0);
      continue;
    }
    const double value = std::stod(row.at("value"));
    EXPECT_NEAR(quantity_in(odds, tunings ? "tuned" : name), value, tunings ? 1e-6 : 1e-9 * value)
        << name;
  }
  EXPECT_FALSE(answers.empty());
}

// Labels: corpus
TEST(SnakesCorpus, Figures) {
  SKIP_WITHOUT_SHARED();
  check_expected_odds(false);
}

// Labels: corpus
TEST(SnakesCorpus, Tunings) {
  SKIP_WITHOUT_SHARED();
  check_expected_odds(true);
}

}  // namespace
}  // namespace parproof::tests
