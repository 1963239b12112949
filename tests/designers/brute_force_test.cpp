#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>

#include <numeric>

#include "audit/audit.hpp"
#include "designers/brute_force.hpp"
#include "parproof/explore.hpp"
#include "parproof/solve.hpp"

namespace parproof::tests {
namespace {

/// Seeded levels of one puzzle whose graphs are small.
class Designers : public ::testing::TestWithParam<const char*> {
 protected:
  using Check = std::function<void(const std::string& text, const Level&, const TypedGraph&)>;

  void for_each_level(int count, const Check& check) {
    int solvable = 0;
    for (int tries = 0; tries < 40 * count && solvable < count; ++tries) {
      const std::string text =
          puzzle_ == "dice" && tries % 2 == 0 ? bandaged_level() : adapter_.sample_level(random_);
      const Level level = level_of(puzzle_, text, settings_);
      if (puzzle_ == "dice" && level.start()->picture().tiles.size() > 8) continue;
      const TypedGraph graph = graph_of(*level.start());
      if (!graph.is_whole() || (graph.optimum() == TypedGraph::never && tries % 4 != 0) ||
          graph.optimum() < 2)
        continue;
      SCOPED_TRACE(text);
      check(text, level, graph);
      solvable += graph.optimum() != TypedGraph::never ? 1 : 0;
    }
    EXPECT_EQ(solvable, count);
  }

  /// Two rows hold together, so that two swipes have one result.
  std::string bandaged_level() {
    std::array<std::vector<std::string>, 2> boards;
    boards[0] = {"D 0", "1", "U 0", "2", "3", "3"};
    boards[1] = boards[0];
    std::vector<std::string> loose = {"1", "2", "3", "3"};
    random_.shuffle(loose);
    for (const std::size_t place : {1, 3, 4, 5}) {
      boards[1][place] = loose.back();
      loose.pop_back();
    }
    return fmt::format("3\n2\nBANDAGED|BASIC|NONE\n{}\n{}\n", fmt::join(boards[0], ","),
                       fmt::join(boards[1], ","));
  }

  [[nodiscard]] std::vector<std::string> words_for(const Position& start) const {
    if (puzzle_ == "sokoban") return {"l", "u", "r", "d"};
    if (puzzle_ == "puzzlescript") return {"U", "L", "D", "R", "X"};
    std::vector<std::string> words;
    const Picture picture = start.picture();
    const auto cells = static_cast<int>(picture.tiles.size());
    std::set<std::string> colours;
    for (const std::string& move : start.moves()) colours.insert(move.substr(move.find('=') + 1));
    const std::string board = start.state_text();
    for (const std::string_view colour : split_words(board, "/")) colours.emplace(colour);
    colours.erase(".");
    const bool is_graph = start.level_text().starts_with("kami graph");
    for (int place = 0; place <= cells; ++place) {
      if (puzzle_ == "dice") {
        for (const char* form : {"R{}", "R{}'", "C{}", "C{}'"}) {
          if (place < (*form == 'R' ? cells / picture.columns : picture.columns))
            words.push_back(fmt::format(fmt::runtime(form), place));
        }
        continue;
      }
      for (const std::string& colour : colours) {
        words.push_back(is_graph ? fmt::format("{}={}", place, colour)
                                 : fmt::format("{},{}={}", place / picture.columns,
                                               place % picture.columns, colour));
      }
    }
    for (const std::string& move : is_graph ? start.moves() : std::vector<std::string>()) {
      for (const std::string& colour : colours)
        words.push_back(move.substr(0, move.find('=') + 1) + colour);
    }
    return words;
  }

  [[nodiscard]] TypedGraph graph_of(const Position& start,
                                    const std::vector<std::string>& forbidden = {}) const {
    const auto is_allowed = [&](const std::string& move) {
      return std::ranges::none_of(forbidden, [&](const std::string& pattern) {
        return fnmatch(pattern.c_str(), move.c_str(), 0) == 0;
      });
    };
    return {start, words_for(start), is_allowed, puzzle_ == "sokoban" && forbidden.empty()};
  }

  [[nodiscard]] workflow::Outcome outcome_of(const std::string& text, const Level& level) const {
    return workflow::LevelSolver(options_).solve({.name = "level",
                                                  .file = "level",
                                                  .adapter = &adapter_,
                                                  .text = std::make_shared<const Text>(text),
                                                  .settings = settings_,
                                                  .level = level});
  }

  static int cost_of(const Result<std::string>& result) {
    EXPECT_THAT(name_of(result.status), testing::AnyOf("optimal", "unsolvable"));
    return result.cost.value_or(TypedGraph::never);
  }

  std::string puzzle_ = GetParam();
  const Adapter& adapter_ = adapter_named(puzzle_);
  Settings settings_ = puzzle_ == "sokoban" ? Settings{{{"metric", "moves"}}} : Settings{};
  workflow::SolverOptions options_{.search = {.threads = 1}};
  Random random_{20};
};

/// Joins the solutions that differ by one swap of two moves.
std::size_t classes_by_swaps(const TypedGraph& graph) {
  const std::vector<std::vector<int>> all = graph.best_solutions();
  std::vector<std::size_t> labels(all.size());
  std::iota(labels.begin(), labels.end(), 0);
  const auto share_a_move = [&](int from, int to, int other_from, int other_to) {
    const auto last = [](const std::vector<std::string>& way) { return way.back(); };
    const auto& ways = graph.edges[from].at(to).ways;
    return std::ranges::find_first_of(ways, graph.edges[other_from].at(other_to).ways, {}, last,
                                      last) != ways.end();
  };
  for (std::size_t one = 0; one < all.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      const std::vector<int>& left = all[one];
      const std::vector<int>& right = all[other];
      const std::size_t at = std::ranges::mismatch(left, right).in1 - left.begin();
      if (left.size() != right.size() || at + 1 == left.size() ||
          !std::equal(&left[at + 1], left.data() + left.size(), &right[at + 1]))
        continue;
      if (share_a_move(left[at - 1], left[at], right[at], left[at + 1]) &&
          share_a_move(left[at], left[at + 1], left[at - 1], right[at]))
        std::ranges::replace(labels, std::size_t{labels[one]}, std::size_t{labels[other]});
    }
  }
  return std::set(labels.begin(), labels.end()).size();
}

bool changes_a_best_solution(const TypedGraph& graph, const Position& edited) {
  for (const std::vector<int>& solution : graph.best_solutions()) {
    const std::unique_ptr<Position> game = edited.clone();
    for (std::size_t step = 1; step < solution.size(); ++step) {
      try {
        for (const std::string& move : graph.edges[solution[step - 1]].at(solution[step]).ways[0])
          game->play(move);
      } catch (const IllegalMove&) {
        return true;
      }
      if (game->state_text() != graph.positions[solution[step]]->state_text()) return true;
    }
  }
  return false;
}

TEST_P(Designers, NearMapsThePositionsOnShortSolutions) {
  for_each_level(6, [&](const std::string& /*text*/, const Level& level, const TypedGraph& graph) {
    for (const int slack : {0, 1, 3}) {
      const auto is_near = [&](std::size_t state) {
        return graph.optimum() != TypedGraph::never &&
               graph.from_start[state] + graph.to_goal[state] <= graph.optimum() + slack;
      };
      std::size_t states = 0;
      std::size_t transitions = 0;
      for (std::size_t from = 0; from < graph.positions.size(); ++from) {
        states += is_near(from) ? 1 : 0;
        // PuzzleScript has no move where a key changes nothing.
        for (const auto& [to, edge] : graph.edges[from])
          transitions +=
              is_near(from) && is_near(to) && (std::cmp_not_equal(from, to) || puzzle_ == "dice")
                  ? 1
                  : 0;
      }
      const Exploration near = explore(*level.start(), {.near = slack}, {.threads = 1});
      EXPECT_EQ(near.states, states) << slack;
      EXPECT_EQ(near.transitions, transitions) << slack;
      EXPECT_EQ(near.solutions->count, std::to_string(graph.best_solutions().size()));
    }
  });
}

TEST_P(Designers, AForbiddenMoveIsNeverMadeAndItsTwinsAre) {
  int changed = 0;
  for_each_level(6, [&](const std::string& /*text*/, const Level& level, const TypedGraph& graph) {
    const std::vector<std::string> best = solve(*level.start()).moves;
    if (best.empty()) return;
    const std::string& move = random_.pick(best);
    for (const std::vector<std::string>& patterns : {std::vector{best[0]},
                                                     {move, best.back()},
                                                     {move.substr(0, 2) + "*"},
                                                     {'*' + move.substr(move.size() - 1)}}) {
      const TypedGraph restricted = graph_of(*level.start(), patterns);
      if (!restricted.is_whole()) continue;
      for (const char* algorithm : {"auto", "astar"}) {
        EXPECT_EQ(cost_of(solve(*without_moves(*level.start(), patterns),
                                {.algorithm = algorithm, .cross_check = true})),
                  restricted.optimum())
            << patterns[0];
      }
      changed += restricted.optimum() != graph.optimum() ? 1 : 0;
    }
  });
  EXPECT_GT(changed, 0);
}

TEST_P(Designers, AnAuditCountsSolutionsAndSolvesEachEdit) {
  int compared = 0;
  for_each_level(4, [&](const std::string& text, const Level& level, const TypedGraph& graph) {
    const workflow::Outcome outcome = outcome_of(text, level);
    const workflow::Audit audit = audit_level(outcome, options_, false);
    EXPECT_TRUE(audit.is_complete);
    EXPECT_EQ(audit.optimal_solutions, std::to_string(graph.best_solutions().size()));
    EXPECT_EQ(audit.distinct_solutions, std::to_string(classes_by_swaps(graph)));
    for (const workflow::EditEffect& effect : audit.edits) {
      SCOPED_TRACE(effect.edit.description);
      ASSERT_EQ(effect.error, "");
      const Level edited = level_of(puzzle_, effect.edit.level_text(), settings_);
      EXPECT_NE(edited.fingerprint, level.fingerprint);
      if (effect.edit.kind == LevelEdit::Kind::rule) {
        EXPECT_EQ(effect.is_used, changes_a_best_solution(graph, *edited.start()));
      }
      const TypedGraph after = graph_of(*edited.start());
      if (!after.is_whole()) continue;
      EXPECT_EQ(cost_of(effect.result), after.optimum());
      ++compared;
    }
  });
  EXPECT_GT(compared, 5);
}

TEST_P(Designers, AnAuditFindsWhereARecordedSolutionLeavesTheBest) {
  int longer = 0;
  for_each_level(6, [&](const std::string& text, Level level, const TypedGraph& /*by_edges*/) {
    const TypedGraph graph = graph_of(*level.start(), {"no move"});
    if (!graph.is_whole() || graph.optimum() == TypedGraph::never) return;
    // A game that strays now and then, and never loses.
    Note note{7};
    std::optional<int> strays_at;
    for (int state = 0; graph.to_goal[state] != 0;) {
      std::vector<int> choices;
      const bool may_stray = note.moves.size() < 8 && random_.below(2) == 0;
      for (const auto& [to, edge] : graph.edges[state]) {
        if (graph.to_goal[to] < (may_stray ? TypedGraph::never : graph.to_goal[state]))
          choices.push_back(to);
      }
      const int to = random_.pick(choices);
      note.moves.push_back(graph.edges[state].at(to).ways[0][0]);
      if (!strays_at && graph.to_goal[to] >= graph.to_goal[state]) strays_at = note.moves.size();
      state = to;
    }
    level.notes = {note};
    const workflow::Outcome outcome = outcome_of(text, level);
    const workflow::RecordedSolution recorded =
        audit_level(outcome, options_, false).recorded.at(0);
    EXPECT_EQ(recorded.is_optimal, !strays_at);
    ASSERT_EQ(recorded.leaves_at, strays_at);
    if (!strays_at) return;
    ++longer;
    note.moves.resize(*strays_at - 1);
    note.moves.insert(note.moves.end(), recorded.instead.begin(), recorded.instead.end());
    const std::unique_ptr<Position> game = level.start();
    for (const std::string& move : note.moves) game->play(move);
    EXPECT_TRUE(game->solved());
    EXPECT_EQ(std::ssize(note.moves), graph.optimum());
  });
  EXPECT_GT(longer, 0);
}

INSTANTIATE_TEST_SUITE_P(BruteForce, Designers,
                         ::testing::Values("dice", "kami", "sokoban", "puzzlescript"),
                         [](const auto& each) { return std::string(each.param); });

/// Every move that is listed anywhere in a small level; none for a large one.
std::vector<std::string> moves_listed_in(const Position& start) {
  std::set<std::string> words;
  std::set<std::string> seen;
  std::deque<std::unique_ptr<Position>> waiting;
  for (waiting.push_back(start.clone()); !waiting.empty(); waiting.pop_front()) {
    if (seen.size() > 600 || words.size() > 60) return {};
    const Position& position = *waiting.front();
    if (position.solved() || position.lost()) continue;
    for (const std::string& move : position.moves()) {
      words.insert(move);
      for (const std::string& twin : position.twins_of(move)) {
        if (twin.find('*') != std::string::npos) return {};
        words.insert(twin);
      }
      std::unique_ptr<Position> next = position.clone();
      next->play(move);
      if (seen.insert(next->state_text()).second) waiting.push_back(std::move(next));
    }
  }
  return {words.begin(), words.end()};
}

// Labels: heavy
TEST(Forbidding, NoAlgorithmCountsOnTheFullSetOfMovesInAnyPuzzle) {
  for (const char* puzzle : {"flood", "pancakes", "sequence", "tiles", "tws"}) {
    Random random(20);
    int changed = 0;
    for (int tries = 0; tries < 200 && changed < 4; ++tries) {
      const std::string text = adapter_named(puzzle).sample_level(random);
      const std::unique_ptr<Position> start = level_of(puzzle, text).start();
      const std::vector<std::string> words = moves_listed_in(*start);
      if (words.empty()) continue;
      const Result<std::string> whole = solve(*start, {.threads = 1});
      if (whole.moves.empty()) continue;
      const std::string move = random.pick(whole.moves);
      const TypedGraph graph(
          *start, words, [&](const std::string& typed) { return typed != move; }, false);
      for (const char* algorithm : {"auto", "astar", "idastar", "bae", "bidirectional", "bfs"}) {
        try {
          const Result<std::string> result =
              solve(*without_moves(*start, {move}),
                    {.algorithm = algorithm, .threads = 1, .node_limit = 20'000});
          EXPECT_LE(result.lower_bound, graph.optimum()) << algorithm << ' ' << move << '\n'
                                                         << text;
          if (result.stopped_by != Limit::none) continue;
          EXPECT_EQ(result.cost.value_or(TypedGraph::never), graph.optimum())
              << algorithm << ' ' << move << '\n'
              << text;
        } catch (const UsageError& error) {
          EXPECT_STRNE(algorithm, "auto") << error.what();
        }
      }
      changed += graph.optimum() != whole.cost ? 1 : 0;
    }
    EXPECT_EQ(changed, 4) << puzzle;
  }
}

// Labels: heavy
TEST(Near, CountsAsTheWholeGraphDoesInEveryPuzzle) {
  for (const auto& adapter : built_in_adapters()) {
    Random random(20);
    for (int count = 0; count < 12; ++count) {
      const std::string text = adapter->sample_level(random);
      const Level level = adapter->read(Text(text), {}).at(0);
      if (!aims_at_goal(level.objective)) continue;
      const Exploration whole =
          explore(*level.start(), {.list = 50}, {.threads = 1, .node_limit = 20'000});
      if (whole.stopped_by != Limit::none) continue;
      const Exploration near =
          explore(*level.start(), {.list = 50, .near = count % 3}, {.threads = 1});
      EXPECT_EQ(near.solutions->count, whole.solutions->count) << text;
      EXPECT_EQ(near.solutions->cost, whole.solutions->cost) << text;
      const Exploration wide = explore(*level.start(), {.near = 1'000'000}, {.threads = 1});
      EXPECT_EQ(wide.states, whole.states - whole.solutions->dead_ends) << text;
    }
  }
}

}  // namespace
}  // namespace parproof::tests
