#include <fmt/ranges.h>

#include "parproof/solve.hpp"
#include "puzzlescript/state_graph.hpp"

namespace parproof::tests {
namespace {

using ScriptRow = std::map<std::string, std::string>;

/// The known answers count levels from 0.
std::unique_ptr<Position> script_start(const std::string& source, std::size_t level,
                                       const Settings& settings = {}) {
  return adapter_named("puzzlescript").index(Text(source), settings).level(level).start();
}

std::unique_ptr<Position> script_start(const ScriptRow& row, const Settings& settings = {}) {
  return script_start(read_file(shared_path("puzzlescript/games/" + row.at("game"))),
                      std::stoi(row.at("level")), settings);
}

std::vector<Json> script_records(std::string_view file) {
  const std::string text = read_file(shared_path(file));
  std::vector<Json> records;
  for (const std::string_view line : split_at(trim(text), '\n')) {
    if (!line.empty()) records.push_back(*Json::parse(line));
  }
  return records;
}

void expect_grid(const Position& game, const Json& rows) {
  std::vector<std::vector<std::string>> cells;
  for (const Json& row : rows.items()) {
    for (const Json& cell : row.items()) {
      cells.emplace_back();
      for (const Json& name : cell.items()) cells.back().emplace_back(name.text());
    }
  }
  EXPECT_EQ(game.picture().objects, cells);
}

std::unique_ptr<Position> script_after(const Json& record, std::size_t inputs) {
  auto game = script_start(std::string(record["source"].text()), record["level"].number());
  for (const Json& input : std::span(record["inputs"].items()).first(inputs))
    game->play(input.text());
  return game;
}

// Labels: corpus
TEST(ScriptCorpus, ProbesGiveTheirBoards) {
  SKIP_WITHOUT_SHARED();
  const std::vector<Json> probes = script_records("puzzlescript/probes.jsonl");
  EXPECT_EQ(probes.size(), 43);
  for (const Json& probe : probes) {
    SCOPED_TRACE(probe["name"].text());
    const std::size_t inputs = probe["inputs"].items().size();
    if (probe["outcome"].text() == "endless") {
      EXPECT_THROW(script_after(probe, inputs), IllegalMove);
      continue;
    }
    const auto game = script_after(probe, inputs);
    EXPECT_EQ(game->solved(), probe["outcome"].text() == "won");
    expect_grid(*game, probe["expected"]);
  }
}

// Labels: corpus
TEST(ScriptCorpus, TracesLoadAndGiveTheirBoards) {
  SKIP_WITHOUT_SHARED();
  int played = 0;
  for (const Json& trace : script_records("puzzlescript/traces.jsonl")) {
    SCOPED_TRACE(trace["name"].text());
    if (std::ranges::any_of(trace["flags"].items(), [](const Json& flag) {
          return flag.text() == "random" || flag.text() == "undo_input" ||
                 flag.text() == "restart_input";
        })) {
      EXPECT_NO_THROW(script_after(trace, 0));
      continue;
    }
    const Json& win = trace["first_win"];
    const auto game =
        script_after(trace, win.is_null() ? trace["inputs"].items().size()
                                          : static_cast<std::size_t>(win["after_inputs"].number()));
    EXPECT_EQ(game->solved(), !win.is_null());
    expect_grid(*game, win.is_null() ? trace["expected"] : win["grid"]);
    ++played;
  }
  EXPECT_EQ(played, 336);
}

// Labels: corpus
TEST(ScriptCorpus, PlainSearchMeetsTheSameStatesAndTheBoundsHoldInThem) {
  SKIP_WITHOUT_SHARED();
  int levels_with_dead_ends = 0;
  for (const ScriptRow& row : read_table(shared_path("puzzlescript/optima.tsv"))) {
    SCOPED_TRACE(row.at("game") + " " + row.at("level"));
    const auto start = script_start(row, {.heuristic = "distance"});
    if (start->solved()) continue;
    ScriptGraph graph(*start);
    const std::size_t depths = split_at(row.at("states_by_depth"), ',').size();
    while (graph.counts().size() < depths) graph.deepen();
    EXPECT_EQ(fmt::format("{}", fmt::join(graph.counts(), ",")), row.at("states_by_depth"));
    EXPECT_EQ(graph.optimum(), std::nullopt);
    levels_with_dead_ends += graph.expect_consistent_bounds() > 0 ? 1 : 0;
  }
  EXPECT_GT(levels_with_dead_ends, 20);
}

// Labels: corpus
TEST(ScriptCorpus, KnownAnswersAgree) {
  SKIP_WITHOUT_SHARED();
  for (const char* table : {"puzzlescript/optima.tsv", "puzzlescript/harder.tsv"}) {
    for (ScriptRow row : read_table(shared_path(table))) {
      SCOPED_TRACE(row.at("game") + " " + row.at("level"));
      const bool is_open = row["status"] == "unknown";
      const auto result =
          solve(*script_start(row), {.threads = 1, .node_limit = is_open ? 2000 : 10'000'000});
      const std::string known = row["optimum"] + row["optimum_or_lower_bound"];
      if (row["status"] == "unsolvable") {
        EXPECT_EQ(result.status, Status::unsolvable);
      } else if (!is_open) {
        EXPECT_EQ(optimum_of(result), std::stoi(known));
      } else if (result.has_solution()) {
        EXPECT_GE(result.length(), std::stoi(known));
      }
    }
  }
}

}  // namespace
}  // namespace parproof::tests
