#include <sstream>

#include "parproof/match3/simulator.hpp"
#include "parproof/solve.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

// Labels: corpus
TEST(Match3Corpus, EveryTraceIsReproduced) {
  SKIP_WITHOUT_SHARED();
  int count = 0;
  for (const std::string file : {"traces.tsv", "traces-fixed.tsv"}) {
    for (const auto& row : read_table(shared_path("match3/" + file))) {
      SCOPED_TRACE(row.at("before") + " " + row.at("move"));
      ++count;
      for (const auto& [name, table] :
           {std::pair("basic", match3::Table::basic), std::pair("king", match3::Table::king)}) {
        const match3::Trace trace =
            match3::Simulator(row.at("before"), {row.at("queue"), table}).apply(row.at("move"));
        ASSERT_EQ(trace.board, row.at("after"));
        ASSERT_EQ(std::to_string(trace.points), row.at(name));
        ASSERT_EQ(std::to_string(trace.rounds.size()), row.at("steps"));
        ASSERT_EQ(std::to_string(trace.drawn), row.at("drawn"));
      }
    }
  }
  EXPECT_EQ(count, 2100);
}

// Labels: corpus
TEST(Match3Corpus, EveryBestScoreIsProved) {
  SKIP_WITHOUT_SHARED();
  const auto rows = read_table(shared_path("match3/best.tsv"));
  EXPECT_EQ(rows.size(), 60U);
  for (const auto& row : rows) {
    const std::string text = "match3\nqueue " + row.at("queue") + "\ntable " + row.at("table") +
                             "\nmoves " + row.at("moves") + "\n" + row.at("board");
    const auto game = level_of("match3", text).start();
    const auto result = solve(*game);
    EXPECT_EQ(result.status, Status::optimal) << text;
    EXPECT_EQ(result.score, std::stoi(row.at("best"))) << text;
    int replayed = 0;
    std::istringstream line(row.at("line"));
    for (std::string move; std::getline(line, move, ';');) replayed += *game->play(move).points;
    EXPECT_EQ(replayed, result.score) << text;
  }
}

}  // namespace
}  // namespace parproof::tests
