#pragma once

// A puzzle's state graph, for Boost.Graph's algorithms. Only this header needs Boost.

#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "parproof/detail/state_map.hpp"
#include "parproof/parproof.hpp"

namespace parproof {

template <class State>
struct StateNode {
  State state{};
  /// The fewest moves from the start.
  int depth = 0;
  StateKind kind = StateKind::normal;
  /// The fewest moves to a solved state; none for a dead end.
  std::optional<int> distance{};
};

template <class Move>
struct MoveEdge {
  Move move{};
};

struct GraphExtent {
  /// Unless this is `none` the graph is only the part nearest the start, and distances may be
  /// missing or too large.
  Limit stopped_by = Limit::none;
};

/// Vertex 0 is the start, and the others follow breadth first. Moves with the same result are one
/// edge. `graph[vertex]`, `graph[edge]` and `graph[boost::graph_bundle]` give the structs above.
template <class State, class Move>
using StateGraph = boost::compressed_sparse_row_graph<boost::directedS, StateNode<State>,
                                                      MoveEdge<Move>, GraphExtent>;

/// Play ends at a solved state, so it has no edges unless the graph is `whole`.
enum class Reach : std::uint8_t { play, whole };

namespace detail {

/// `describe(key)` gives a state and the moves of all its successors.
template <class State, class Move, class Describe>
StateGraph<State, Move> to_state_graph(const StateMap& map, const Describe& describe) {
  MemoryBudget unlimited(SIZE_MAX);
  Buffer<StateMap::Number> distances(unlimited);
  map.measure_distances(distances, unlimited);
  std::vector<StateNode<State>> nodes;
  std::vector<std::pair<std::size_t, std::size_t>> ends;
  std::vector<MoveEdge<Move>> edges;
  for (StateMap::Number number = 0; number < map.size(); ++number) {
    auto [state, moves] = describe(map.key(number));
    nodes.push_back({std::move(state), map.depth(number), map.kind(number)});
    if (distances[number] != StateMap::nowhere) nodes.back().distance = distances[number];
    for (const StateMap::Number target : map.next(number)) ends.emplace_back(number, target);
    for (const std::size_t choice : map.choices(number)) edges.push_back({moves[choice]});
  }
  StateGraph<State, Move> graph(boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(),
                                nodes.size(), ends.size(), {map.stopped_by()});
  for (std::size_t number = 0; number < nodes.size(); ++number)
    graph[number] = std::move(nodes[number]);
  return graph;
}

}  // namespace detail

/// The limits bound the exploration; the graph that is returned is yours, and is not counted.
template <Puzzle P>
StateGraph<typename P::State, typename P::Move> build_state_graph(const P& puzzle,
                                                                  const Options& options = {},
                                                                  Reach reach = Reach::play) {
  detail::Context context(options);
  const auto bridge = detail::bridge_to(puzzle, context);
  const detail::Space space(bridge, context);
  return detail::to_state_graph<typename P::State, typename P::Move>(
      detail::StateMap(space, context, reach == Reach::whole), [&](detail::Keys key) {
        std::pair described(bridge->view().state_at(key), std::vector<typename P::Move>{});
        detail::visit_successors(
            puzzle, described.first,
            [&](const auto& move, const auto& /*next*/) { described.second.push_back(move); });
        return described;
      });
}

/// The same for a built-in puzzle, with states and moves as text.
inline StateGraph<std::string, std::string> build_state_graph(const Position& start,
                                                              const Options& options = {},
                                                              Reach reach = Reach::play) {
  detail::Context context(options);
  const detail::Space space(start, context);
  return detail::to_state_graph<std::string, std::string>(
      detail::StateMap(space, context, reach == Reach::whole), [&](detail::Keys key) {
        const auto position = space.position_at(key);
        return std::pair(position->state_text(), position->moves());
      });
}

}  // namespace parproof
