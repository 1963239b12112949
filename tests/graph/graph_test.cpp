#include <boost/graph/strong_components.hpp>
#include <boost/range/iterator_range_core.hpp>

#include <set>

#include "analysis/graph/analysis.hpp"
#include "analysis/graph/census.hpp"
#include "engine/graph_puzzle.hpp"
#include "parproof/graph.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

/// Every figure of a small graph, straight from its definition.
struct BruteForce {
  using State = GraphPuzzle::State;
  static constexpr State nobody = SIZE_MAX;

  const GraphPuzzle& puzzle;
  bool whole;

  [[nodiscard]] std::set<State> next(State state) const {
    std::set<State> states;
    if (puzzle.solved(state) ? whole : !puzzle.failed(state)) {
      puzzle.successors(state, [&](State /*move*/, State to) { states.insert(to); });
    }
    return states;
  }

  [[nodiscard]] std::map<State, int> reach(State from, State avoided = nobody) const {
    std::map<State, int> depths = {{from, 0}};
    for (std::deque<State> waiting = {from}; !waiting.empty(); waiting.pop_front()) {
      for (const State to : next(waiting.front())) {
        if (to != avoided && depths.try_emplace(to, depths[waiting.front()] + 1).second)
          waiting.push_back(to);
      }
    }
    return depths;
  }

  [[nodiscard]] std::optional<int> distance(State from, State avoided = nobody) const {
    std::optional<int> least;
    for (const auto& [state, depth] : reach(from, avoided)) {
      if (puzzle.solved(state)) least = std::min(depth, least.value_or(depth));
    }
    return least;
  }

  /// The number of ways to win within some moves, and the chance of doing so at random.
  [[nodiscard]] std::pair<int, double> wins(State state, int moves) const {
    if (puzzle.solved(state)) return {1, 1};
    std::pair<int, double> total;
    for (const State to : moves == 0 ? std::set<State>{} : next(state)) {
      const auto [ways, chance] = wins(to, moves - 1);
      total = {total.first + ways,
               total.second + (chance / static_cast<double>(next(state).size()))};
    }
    return total;
  }
};

void expect_same_counts(const detail::Census& census, const BruteForce& brute) {
  detail::Census expected;
  for (const auto& [state, depth] : brute.reach(brute.puzzle.start())) {
    expected.per_depth.resize(std::max<std::size_t>(expected.per_depth.size(), depth + 1));
    ++expected.per_depth[depth];
    expected.transitions += brute.next(state).size();
    expected.solved_states += brute.puzzle.solved(state) ? 1 : 0;
  }
  EXPECT_EQ(census.per_depth, expected.per_depth);
  EXPECT_EQ(census.transitions, expected.transitions);
  EXPECT_EQ(census.solved_states, expected.solved_states);
  EXPECT_EQ(census.stopped_by, Limit::none);
}

/// Returns how many bottlenecks there were.
std::size_t expect_same_analysis(const detail::Analysis& analysis, const BruteForce& brute) {
  const detail::StateMap& map = analysis.map();
  const auto start = brute.puzzle.start();
  const std::optional<int> optimum = brute.distance(start);
  std::set<std::set<std::size_t>> components;
  std::vector<std::uint32_t> bottlenecks;
  std::uint64_t dead_ends = 0;
  std::size_t fatal = SIZE_MAX;
  int hardest = -1;
  for (std::uint32_t number = 0; number < map.size(); ++number) {
    const auto state = brute.puzzle.unpack(map.key(number).data());
    const std::optional<int> distance = brute.distance(state);
    EXPECT_EQ(analysis.distance(number), distance);
    dead_ends += distance ? 0 : 1;
    hardest = std::max(hardest, distance.value_or(-1));
    if (optimum && number != 0 && distance != 0 && !brute.distance(start, state))
      bottlenecks.push_back(number);
    std::set<std::size_t> component;
    for (const auto& [other, depth] : brute.reach(state)) {
      if (brute.reach(other).contains(state)) component.insert(other);
      if (depth == 1 && distance > 0 && !brute.distance(other))
        fatal = std::min<std::size_t>(fatal, map.depth(number) + 2);
    }
    components.insert(component);
  }
  EXPECT_EQ(analysis.dead_ends(), dead_ends);
  EXPECT_EQ(analysis.bottlenecks(), bottlenecks);
  EXPECT_EQ(analysis.components().count, components.size());
  EXPECT_EQ(analysis.components().largest,
            std::ranges::max(components, {}, &std::set<std::size_t>::size).size());
  EXPECT_EQ(analysis.earliest_fatal_way().size(), fatal == SIZE_MAX ? 0 : fatal);
  EXPECT_EQ(optimum ? analysis.distance(analysis.hardest_states().at(0)) : -1, hardest);
  const int ways = brute.wins(start, optimum.value_or(0)).first;
  EXPECT_EQ(analysis.optimal_solution_count(), std::to_string(ways));
  EXPECT_EQ(analysis.optimal_solutions(1000).size(), ways);
  EXPECT_NEAR(analysis.random_win_chance(5), brute.wins(start, 5).second, 1e-12);
  return bottlenecks.size();
}

TEST(StateGraph, EveryFigureAgreesWithBruteForce) {
  std::size_t bottlenecks = 0;
  for (std::uint64_t seed = 0; seed < 120 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const bool undirected = seed % 2 == 0;
    const GraphPuzzle puzzle(
        {20, undirected ? 22U : 42U, undirected, 1 + (seed % 3), 1 + (seed / 2 % 2)}, seed);
    const BruteForce brute{puzzle, seed % 5 == 0};
    detail::Context context({.threads = 1});
    const detail::Space space(detail::bridge_to(puzzle, context), context);
    const detail::StateMap map(space, context, brute.whole);
    expect_same_counts(census_of(map), brute);
    expect_same_counts(take_census(space, context, brute.whole), brute);
    bottlenecks += expect_same_analysis(detail::Analysis(map, context), brute);
  }
  EXPECT_GT(bottlenecks, 40U);
}

TEST(StateGraph, CountsAgreeOnManyThreads) {
  for (const bool undirected : {true, false}) {
    const GraphPuzzle puzzle({20'000, 60'000, undirected, 2, 50}, 2);
    detail::Context context({.threads = 3});
    const detail::Space space(detail::bridge_to(puzzle, context), context);
    expect_same_counts(take_census(space, context, false), {puzzle, false});
  }
}

/// A walk right and up across a square, which can be done in very many ways.
struct Lattice {
  using State = std::pair<int, int>;
  using Move = char;
  int side;

  static State start() { return {0, 0}; }
  [[nodiscard]] bool solved(const State& state) const { return state == State{side, side}; }
  void successors(const State& state, const auto& emit) const {
    if (state.first < side) emit('R', State{state.first + 1, state.second});
    if (state.second < side) emit('U', State{state.first, state.second + 1});
  }
};

TEST(StateGraph, CountsSolutionsBeyondAnyInteger) {
  const Lattice puzzle{50};
  detail::Context context({});
  const detail::Space space(detail::bridge_to(puzzle, context), context);
  const detail::StateMap map(space, context, false);
  EXPECT_EQ(detail::Analysis(map, context).optimal_solution_count(),
            "100891344545564193334812497256");
}

TEST(StateGraph, IsABoostGraphWithStatesAndMoves) {
  const auto graph = build_state_graph(Lattice{2});
  ASSERT_EQ(num_vertices(graph), 9U);
  EXPECT_EQ(num_edges(graph), 12U);
  EXPECT_EQ(graph[0].distance, 4);
  EXPECT_EQ(graph[8].kind, StateKind::solution);
  EXPECT_EQ(graph[8].depth, 4);
  for (const auto edge : boost::make_iterator_range(edges(graph))) {
    EXPECT_EQ(graph[edge].move,
              graph[source(edge, graph)].state.first < graph[target(edge, graph)].state.first
                  ? 'R'
                  : 'U');
  }
  EXPECT_EQ(build_state_graph(Lattice{9}, {.node_limit = 5})[boost::graph_bundle].stopped_by,
            Limit::nodes);

  const auto ring = build_state_graph(
      *level_of("dice", "1\n3\nBASIC|BASIC|NONE\n1,0,0\n0,1,0\n").start(), {}, Reach::whole);
  std::vector<int> components(num_vertices(ring));
  EXPECT_EQ(boost::strong_components(ring, boost::make_iterator_property_map(
                                               components.begin(), get(boost::vertex_index, ring))),
            1);
  EXPECT_EQ(ring[1].state, "0 1 0");
}

}  // namespace
}  // namespace parproof::tests
