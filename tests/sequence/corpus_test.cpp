#include <set>

#include "parproof/detail/search.hpp"
#include "parproof/solve.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

std::size_t reachable_positions(const Position& position) {
  detail::Context context({});
  const detail::Space space(position, context);
  std::set<Word> seen = {space.start().front()};
  EXPECT_EQ(space.key_words(), 1U);
  EdgeBatch batch;
  for (std::vector<Word> layer = space.start(); !layer.empty();) {
    space.expand(detail::Direction::forward, layer, batch);
    layer.clear();
    for (const Word key : batch.keys()) {
      if (seen.insert(key).second) layer.push_back(key);
    }
  }
  return seen.size();
}

// Labels: corpus
TEST(SequenceCorpus, EveryFigureHolds) {
  SKIP_WITHOUT_SHARED();
  const auto rows = read_table(shared_path("sequence/expected.tsv"));
  EXPECT_EQ(rows.size(), 31U);
  for (const auto& row : rows) {
    SCOPED_TRACE(row.at("level"));
    const std::string text = read_file(shared_path("sequence/levels/" + row.at("level") + ".seq"));
    for (const std::string metric : {"steps", "drags"}) {
      const std::string& expected = row.at(metric);
      if (expected == "-") continue;
      const auto result = solve(*level_of("sequence", text, {{{"metric", metric}}}).start(),
                                {.memory_limit = std::size_t{4} << 30});
      if (expected.starts_with(">=")) {
        EXPECT_EQ(result.status, Status::optimal);
        EXPECT_GE(result.length(), std::stoi(expected.substr(2)));
      } else {
        EXPECT_EQ(result.status == Status::optimal ? std::to_string(result.length())
                                                   : name_of(result.status),
                  expected);
      }
    }
    if (row.at("states") == "-") continue;
    EXPECT_EQ(std::to_string(reachable_positions(*level_of("sequence", text).start())),
              row.at("states"));
  }
}

}  // namespace
}  // namespace parproof::tests
