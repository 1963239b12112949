#include <map>
#include <set>

#include "analysis/graph/analysis.hpp"
#include "parproof/parproof.hpp"
#include "parproof/search.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

/// A seeded graph with free, unequal, parallel and one-way edges. State 0 is the goal.
class TollRoads {
 public:
  using State = int;
  struct Move {
    State to;
    MoveCost cost;
  };
  using Total = std::pair<std::int64_t, std::int64_t>;
  static constexpr Abilities abilities = {Ability::packed,     Ability::costed,
                                          Ability::two_costs,  Ability::bounded,
                                          Ability::reversible, Ability::two_ended};

  std::vector<std::vector<Move>> roads;
  bool is_informed = true;

  TollRoads(int states, int most_cost, std::uint64_t seed)
      : roads(states), has_second_(seed % 3 == 0) {
    Random random(seed);
    const auto link = [&](State from, State to) {
      const int cost = random.below(4) == 0 ? 0 : random.between(1, most_cost);
      roads[from].push_back({to, {cost, has_second_ ? random.between(0, 2) : 0}});
    };
    for (int edge = 0; edge < 3 * states / 2; ++edge) {
      const State from = random.between(0, states - 1);
      const State to = random.between(0, states - 1);
      link(from, to);
      if (edge % 3 == 0) link(to, from);
    }
    for (State state = 0; state < states; ++state) {
      to_goal_.push_back(plain_dijkstra(state, 0));
      from_start_.push_back(plain_dijkstra(start(), state));
    }
  }

  [[nodiscard]] std::optional<Total> plain_dijkstra(State from, State to) const {
    std::set<std::pair<Total, State>> open = {{{0, 0}, from}};
    for (std::set<State> closed; !open.empty();) {
      const auto [total, state] = open.extract(open.begin()).value();
      if (state == to) return total;
      if (!closed.insert(state).second) continue;
      for (const Move& move : roads[state])
        open.insert({{total.first + move.cost.first, total.second + move.cost.second}, move.to});
    }
    return std::nullopt;
  }

  [[nodiscard]] Abilities applicable() const {
    return has_second_ ? abilities : abilities.without(Ability::two_costs);
  }
  [[nodiscard]] State start() const { return static_cast<State>(roads.size()) - 1; }
  static bool solved(State state) { return state == 0; }
  static void goals(const auto& emit) { emit(0); }
  static MoveCost cost(State /*state*/, const Move& move) { return move.cost; }

  void successors(State state, const auto& emit) const {
    for (const Move& move : roads[state]) emit(move, move.to);
  }

  void predecessors(State state, const auto& emit) const {
    for (State from = 0; from <= start(); ++from) {
      if (std::ranges::count(roads[from], state, &Move::to) != 0) emit(from);
    }
  }

  /// Admissible, and not consistent.
  [[nodiscard]] int lower_bound(State state) const {
    return state % 3 == 0 && is_informed ? share_of(to_goal_[state], 1) : 0;
  }

  [[nodiscard]] auto end_bounds(State /*start*/) const {
    return [this](State state) {
      return is_informed ? EndBounds{share_of(to_goal_[state], 2), share_of(from_start_[state], 3)}
                         : EndBounds{};
    };
  }

  static std::size_t key_words() { return 1; }
  static void pack(State state, Word* key) { *key = state; }
  static State unpack(const Word* key) { return static_cast<State>(*key); }

 private:
  static int share_of(const std::optional<Total>& total, int parts) {
    return total ? static_cast<int>(total->first / parts) : INT_MAX;
  }

  bool has_second_;
  std::vector<std::optional<Total>> to_goal_;
  std::vector<std::optional<Total>> from_start_;
};

TollRoads::Total total_along(const std::vector<TollRoads::Move>& moves) {
  TollRoads::Total total;
  for (const TollRoads::Move& move : moves)
    total = {total.first + move.cost.first, total.second + move.cost.second};
  return total;
}

TEST(Costs, EveryAlgorithmAgreesWithPlainDijkstra) {
  int solvable = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    TollRoads puzzle(24, seed % 2 == 0 ? 5 : 100'000, seed);
    puzzle.is_informed = seed % 5 != 0;
    const auto best = puzzle.plain_dijkstra(puzzle.start(), 0);
    solvable += best ? 1 : 0;
    for (const std::string algorithm :
         {"auto", "astar", "astar:via=handle", "bae", "idastar:table=64K", "bts:table=64K",
          "idastar", "bts", "bts:via=handle"}) {
      // Without a table, a cheap cycle is gone round until it costs as much as the solution.
      const bool is_deepening = algorithm.starts_with("ida") || algorithm.starts_with("bts");
      if (is_deepening && (!best || (seed % 2 != 0 && !algorithm.ends_with('K')))) continue;
      SCOPED_TRACE(algorithm + " " + std::to_string(seed));
      const auto result =
          solve(puzzle,
                {.algorithm = algorithm, .threads = seed % 4 == 0 ? 3U : 1U, .cross_check = true});
      ASSERT_EQ(result.status, best ? Status::optimal : Status::unsolvable);
      EXPECT_EQ(result.objective, Objective::least_cost);
      EXPECT_EQ(result.cross_checked, true);
      if (!best) continue;
      EXPECT_EQ(total_along(result.moves), *best);
      EXPECT_EQ(TollRoads::Total(*result.cost, result.second_cost.value_or(0)), *best);
      EXPECT_EQ(result.lower_bound, best->first);
    }
  }
  EXPECT_GT(solvable, 60);
  EXPECT_LT(solvable, 140);
}

TEST(Costs, NoLimitBeamOrWeightGivesAFalseBound) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const TollRoads puzzle(40, 9, seed);
    const auto best = puzzle.plain_dijkstra(puzzle.start(), 0);
    if (!best) continue;
    std::vector<Options> runs = {
        {.algorithm = "beam:width=2"}, {.algorithm = "beam"}, {.any = true}, {.weight = 2}};
    for (const char* algorithm : {"auto", "bae", "bts"})
      runs.push_back({.algorithm = algorithm, .node_limit = 1 + (seed % 7)});
    for (const Options& options : runs) {
      const auto result = solve(puzzle, options);
      EXPECT_LE(result.lower_bound, best->first);
      EXPECT_NE(result.status, Status::unsolvable);
      EXPECT_TRUE(result.status != Status::optimal || total_along(result.moves) == *best);
      EXPECT_TRUE(options.weight == 1 || *result.cost <= 2 * best->first);
      EXPECT_TRUE(options.algorithm != "beam" || result.has_solution());
    }
  }
}

TEST(Costs, AreNeitherNegativeNorLostToOverflow) {
  TollRoads puzzle(3, 1, 1);
  puzzle.is_informed = false;
  for (const char* algorithm : {"auto", "astar", "idastar", "bts", "bts:via=handle", "bae"}) {
    SCOPED_TRACE(algorithm);
    puzzle.roads = {{}, {{0, {INT_MAX - 5}}}, {{1, {INT_MAX - 5}}}};
    EXPECT_THROW(solve(puzzle, {.algorithm = algorithm}), ContractError);
    puzzle.roads[2].push_back({0, {INT_MAX - 1}});
    EXPECT_EQ(solve(puzzle, {.algorithm = algorithm}).cost, INT_MAX - 1);
    puzzle.roads[2].push_back({1, {-1}});
    EXPECT_THROW(solve(puzzle, {.algorithm = algorithm}), ContractError);
  }
}

TEST(Costs, AreRefusedBySearchesThatCountMoves) {
  const TollRoads puzzle(20, 5, 1);
  const Extensions extensions{
      {{"outside", "", [](Search& search) { search.prove_unsolvable(""); }}}};
  for (const char* algorithm : {"bfs", "bidirectional", "outside"}) {
    EXPECT_THAT([&] { solve(puzzle, {.algorithm = algorithm, .extensions = &extensions}); },
                ::testing::ThrowsMessage<UsageError>(HasSubstr("try --algorithm astar")));
  }
}

TEST(Costs, TheStateGraphHasTheCheapestWays) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const TollRoads puzzle(20, 3, seed);
    detail::Context context({.threads = 1});
    const detail::Space space(detail::bridge_to(puzzle, context), context);
    const detail::StateMap map(space, context, false);
    const detail::Analysis analysis(map, context);
    for (std::uint32_t state = 0; state < map.size(); ++state) {
      const auto best = puzzle.plain_dijkstra(TollRoads::unpack(map.key(state).data()), 0);
      EXPECT_EQ(analysis.distance(state).value_or(-1), best ? best->first : -1);
    }
    const auto ways = analysis.optimal_solutions(1000);
    EXPECT_EQ(analysis.optimal_solution_count(), std::to_string(ways.size()));
    for (const auto& way : ways) {
      std::int64_t cost = 0;
      for (std::size_t step = 1; step < way.size(); ++step) {
        const auto next = map.next(way[step - 1]);
        cost += map.costs(way[step - 1])[std::ranges::find(next, way[step]) - next.begin()].first;
      }
      EXPECT_EQ(cost, analysis.distance(0));
    }
  }
}

}  // namespace
}  // namespace parproof::tests
