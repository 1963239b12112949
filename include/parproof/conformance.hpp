#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <climits>
#include <deque>
#include <map>
#include <set>

#include "parproof/adapter.hpp"
#include "parproof/detail/search.hpp"
#include "parproof/solve.hpp"

// What every adapter must do, checked on its seeded sample levels. It needs GoogleTest. Include it
// in one source file, and write PARPROOF_CONFORMANCE(adapters) there, outside any namespace.

namespace parproof::detail::conformance {

constexpr int sample_count = 60;
constexpr int unreachable = INT_MAX;

inline std::set<Key> neighbours(const Space& space, Direction direction, const Key& key) {
  Batch batch;
  space.expand(direction, key, batch);
  std::set<Key> keys;
  for (Keys rest = batch.keys(); !rest.empty(); rest = rest.subspan(key.size())) {
    keys.emplace(rest.data(), rest.data() + key.size());
  }
  return keys;
}

/// A plain breadth-first map of the first states of a level, which shares no code with the engine.
struct Neighbourhood {
  static constexpr std::size_t most_states = 1500;

  explicit Neighbourhood(const Space& space) {
    std::deque<Key> waiting = {space.start()};
    std::map<Key, std::vector<Key>> parents = {{space.start(), {}}};
    std::deque<Key> settled;
    for (; !waiting.empty() && to_goal.size() < most_states; waiting.pop_front()) {
      const Key& key = waiting.front();
      to_goal[key] = space.find_solved(key) ? 0 : unreachable;
      if (to_goal[key] == 0) {
        settled.push_back(key);
        continue;
      }
      for (const Key& next : neighbours(space, Direction::forward, key)) {
        if (!parents.contains(next)) waiting.push_back(next);
        parents[next].push_back(key);
      }
    }
    whole = waiting.empty();
    for (; !settled.empty(); settled.pop_front()) {
      for (const Key& parent : parents[settled.front()]) {
        if (to_goal[parent] != unreachable) continue;
        to_goal[parent] = to_goal[settled.front()] + 1;
        settled.push_back(parent);
      }
    }
  }

  /// The moves that are enough from each state; exactly those needed when the map is whole.
  std::map<Key, int> to_goal;
  bool whole = false;
};

class Conformance : public ::testing::TestWithParam<const Adapter*> {
 protected:
  static const Adapter& adapter() { return *GetParam(); }

  static Level level_of(std::string text) {
    Level level = adapter().read(Text(std::move(text)), {}).at(0);
    if (level.error) throw InputError(*level.error);
    return level;
  }

  static void for_each_sample(const std::function<void(const Position&, Random&)>& check) {
    for (int seed = 0; seed < sample_count && !HasFailure(); ++seed) {
      Random random(seed);
      const std::string text = adapter().sample_level(random);
      SCOPED_TRACE(text);
      EXPECT_NE(adapter().recognise(Text(text)), Recognition::no);
      check(*level_of(text).start(), random);
    }
  }

  static void for_each_space(const std::function<void(const Space&)>& check) {
    for_each_sample([&](const Position& position, Random& /*random*/) {
      Context context({});
      check(*Space::of(position, context));
    });
  }
};

TEST_P(Conformance, LevelTextRoundTrips) {
  for_each_sample([](const Position& position, Random& /*random*/) {
    const auto again = level_of(position.level_text()).start();
    EXPECT_EQ(again->state_text(), position.state_text());
    EXPECT_EQ(again->level_text(), position.level_text());
    EXPECT_EQ(again->moves(), position.moves());
  });
}

TEST_P(Conformance, UntidyTextReadsTheSame) {
  for_each_sample([](const Position& position, Random& /*random*/) {
    const std::string clean = position.level_text();
    for (const std::string line_end : {"\r\n", "\r", " \t\n", "\xC2\xA0\n\n"}) {
      std::string untidy = "\xEF\xBB\xBF" + line_end;
      for (const char letter : clean) untidy += letter == '\n' ? line_end : std::string(1, letter);
      EXPECT_EQ(level_of(untidy).fingerprint, level_of(clean).fingerprint);
    }
  });
}

TEST_P(Conformance, MovesPrintParseAndDraw) {
  for_each_sample([](const Position& position, Random& random) {
    const auto game = position.clone();
    for (int turn = 0; turn < 8 && !game->solved() && !game->moves().empty(); ++turn) {
      const std::vector<std::string> moves = game->moves();
      for (const std::string& move : moves) EXPECT_EQ(game->clone()->play(move).move, move);
      const std::string before = game->state_text();
      EXPECT_THROW(game->play("?!"), UnreadableMove);
      EXPECT_EQ(game->state_text(), before);
      game->play(random.pick(moves));
      const Picture picture = game->picture();
      ASSERT_GT(picture.columns, 0);
      EXPECT_EQ(picture.tiles.size() % picture.columns, 0U);
    }
  });
}

TEST_P(Conformance, PlayedMovesAreTheSearchedOnes) {
  for_each_sample([](const Position& position, Random& /*random*/) {
    Context context({});
    const auto space = Space::of(position, context);
    std::set<Key> played;
    for (const std::string& move : position.moves()) {
      const Trail trail = space->trail_of(std::span(&move, 1));
      played.emplace(trail.data() + space->key_words(), trail.data() + trail.size());
    }
    EXPECT_TRUE(
        std::ranges::includes(played, neighbours(*space, Direction::forward, space->start())));
  });
}

TEST_P(Conformance, ReverseMovesUndo) {
  for_each_space([](const Space& space) {
    if (!space.abilities().has(Ability::reversible) && !space.abilities().has(Ability::undoable))
      return;
    int checked = 0;
    for (const auto& [key, distance] : Neighbourhood(space).to_goal) {
      if (++checked > 40) break;
      for (const Direction direction : {Direction::forward, Direction::backward}) {
        for (const Key& next : neighbours(space, direction, key)) {
          const bool is_lost = neighbours(space, Direction::forward, key).empty() && distance != 0;
          EXPECT_TRUE(is_lost || neighbours(space, opposite(direction), next).contains(key));
        }
      }
    }
  });
}

TEST_P(Conformance, BoundsNeverOverestimate) {
  for_each_sample([](const Position& position, Random& /*random*/) {
    solve(position, {.algorithm = "astar", .node_limit = 1});  // It builds any pattern databases.
    Context context({});
    const auto space = Space::of(position, context);
    const Neighbourhood map(*space);
    for (const auto& [key, distance] : map.to_goal) {
      std::array<int, 1> bound{};
      space->lower_bounds(key, bound);
      ASSERT_GE(bound[0], 0);
      ASSERT_LE(bound[0], distance);
    }
    EXPECT_TRUE(space->refutation().empty() || map.to_goal.at(space->start()) == unreachable);
  });
}

TEST_P(Conformance, AlgorithmsAgreeOnAllThreads) {
  int solvable = 0;
  for_each_sample([&](const Position& position, Random& /*random*/) {
    Context context({});
    const auto space = Space::of(position, context);
    const auto plain = solve(position, {.algorithm = "bfs", .threads = 1});
    ASSERT_TRUE(plain.status == Status::optimal || plain.status == Status::unsolvable);
    solvable += plain.length() > 1 ? 1 : 0;
    if (const Neighbourhood map(*space); map.whole) {
      EXPECT_EQ(map.to_goal.at(space->start()),
                plain.has_solution() ? plain.length() : unreachable);
    }
    std::vector<std::string> algorithms = {"auto", "bfs", "astar", "astar:via=handle",
                                           "idastar:table=1M"};
    if (space->abilities().has(Ability::reversible)) algorithms.emplace_back("bidirectional");
    if (space->abilities().has(Ability::pruned))
      algorithms.emplace_back("idastar:table=1M,prune=yes");
    if (plain.has_solution() && plain.length() <= 5)
      algorithms.insert(algorithms.end(), {"idastar", "idastar:via=handle"});
    for (const std::string& algorithm : algorithms) {
      if (algorithm.starts_with("idastar") && !plain.has_solution()) continue;
      for (const unsigned threads : {1U, 3U}) {
        const auto result = solve(position, {.algorithm = algorithm, .threads = threads});
        EXPECT_EQ(name_of(result.status), name_of(plain.status)) << algorithm;
        EXPECT_EQ(result.length(), plain.length()) << algorithm;
      }
    }
  });
  EXPECT_GE(solvable, sample_count / 6) << "the samples are too easy to tell algorithms apart";
}

/// Keeps the adapters for as long as the tests run.
inline std::vector<const Adapter*> kept(Adapters adapters) {
  static Adapters all;
  std::vector<const Adapter*> pointers;
  for (auto& adapter : adapters) pointers.push_back(all.emplace_back(std::move(adapter)).get());
  return pointers;
}

inline std::string test_name(const ::testing::TestParamInfo<const Adapter*>& adapter) {
  std::string name(adapter.param->info().name);
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace parproof::detail::conformance

#define PARPROOF_CONFORMANCE(adapters)                                                         \
  using parproof::detail::conformance::Conformance;                                            \
  INSTANTIATE_TEST_SUITE_P(Adapters, Conformance,                                              \
                           ::testing::ValuesIn(parproof::detail::conformance::kept(adapters)), \
                           parproof::detail::conformance::test_name)
