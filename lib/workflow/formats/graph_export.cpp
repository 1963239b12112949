#include "formats/graph_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/markup.hpp"

namespace parproof::workflow {
namespace {

/// Rows are drawn one under another.
std::string dot_label(std::string_view text, bool has_rows) {
  std::string label;
  for (const char letter : printable(text)) {
    if (letter == '"' || letter == '\\') label += '\\';
    label += letter == '/' && has_rows ? "\\n" : letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return label;
}

}  // namespace

std::unique_ptr<Position> GraphText::position(Number state) const {
  return analysis_.map().space().position_at(analysis_.map().key(state));
}

std::vector<std::string> GraphText::moves_from(Number state) const {
  const detail::StateMap& map = analysis_.map();
  const bool is_compound = map.space().abilities().has(Ability::compound);
  std::vector<std::string> moves;
  // The moves of a state that the search did not get through may take any time.
  if (map.choices(state).empty()) return moves;
  const std::vector<std::string> all = is_compound ? moves : position(state)->moves();
  for (const std::size_t choice : map.choices(state))
    moves.push_back(is_compound ? map.space().text_of(map.key(state), choice) : all.at(choice));
  return moves;
}

std::vector<std::string> GraphText::moves_along(const std::vector<Number>& way) const {
  const detail::StateMap& map = analysis_.map();
  std::vector<detail::Action> actions;
  for (std::size_t step = 1; step < way.size(); ++step) {
    const auto next = map.next(way[step - 1]);
    actions.push_back(
        map.choices(way[step - 1])[std::ranges::find(next, way[step]) - next.begin()]);
  }
  return map.space().texts_of(actions);
}

std::string_view GraphText::kind(Number state) const {
  constexpr std::array names = {"normal", "solution", "failure"};
  return names.at(static_cast<std::size_t>(analysis_.map().kind(state)));
}

template <class Node, class Edge>
void GraphText::for_each_part(bool only_optimal, const Node& node, const Edge& edge) const {
  const detail::StateMap& map = analysis_.map();
  for (Number state = 0; state < map.size(); ++state) {
    const bool on_solution = analysis_.is_on_optimal_solution(state);
    if (only_optimal && !on_solution) continue;
    node(state, position(state)->state_text());
    const std::vector<std::string> moves = moves_from(state);
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const bool optimal = on_solution && analysis_.is_best(state, map.next(state)[index]);
      if (optimal || !only_optimal) edge(state, map.next(state)[index], moves[index], optimal);
    }
  }
}

void GraphText::dot(bool only_optimal, const Sink& write) const {
  write("digraph states {\n  node [shape=box, fontname=monospace];\n");
  for_each_part(
      only_optimal,
      [&](Number state, const std::string& cells) {
        const char* style = analysis_.distance(state) == 0 ? ", peripheries=2, color=darkgreen"
                            : !analysis_.distance(state)   ? ", style=dashed, color=firebrick"
                                                           : "";
        write(fmt::format("  {} [label=\"{}\"{}];\n", state, dot_label(cells, true), style));
      },
      [&](Number from, Number to, const std::string& move, bool optimal) {
        write(fmt::format("  {} -> {} [label=\"{}\"{}];\n", from, to, dot_label(move, false),
                          optimal ? ", penwidth=3" : ""));
      });
  write("}\n");
}

void GraphText::graphml(bool only_optimal, const Sink& write) const {
  write(R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="state" for="node" attr.name="state" attr.type="string"/>
  <key id="kind" for="node" attr.name="kind" attr.type="string"/>
  <key id="depth" for="node" attr.name="depth" attr.type="int"/>
  <key id="distance" for="node" attr.name="distance" attr.type="int"/>
  <key id="move" for="edge" attr.name="move" attr.type="string"/>
  <key id="optimal" for="edge" attr.name="optimal" attr.type="boolean"/>
  <graph id="states" edgedefault="directed">
)");
  const auto data = [](std::string_view key, const auto& value) {
    return fmt::format(R"(<data key="{}">{}</data>)", key, value);
  };
  for_each_part(
      only_optimal,
      [&](Number state, const std::string& cells) {
        const std::optional<int> distance = analysis_.distance(state);
        write(fmt::format("    <node id=\"n{}\">{}{}{}{}</node>\n", state,
                          data("state", markup_text(cells)), data("kind", kind(state)),
                          data("depth", analysis_.map().depth(state)),
                          distance ? data("distance", *distance) : ""));
      },
      [&](Number from, Number to, const std::string& move, bool optimal) {
        write(fmt::format("    <edge source=\"n{}\" target=\"n{}\">{}{}</edge>\n", from, to,
                          data("move", markup_text(move)), data("optimal", optimal)));
      });
  write("  </graph>\n</graphml>\n");
}

void GraphText::hints(const Sink& write) const {
  write(analysis_.map().space().aims_at_least_cost() ? "state,move,cost_left\n"
                                                     : "state,move,moves_left\n");
  for (Number state = 0; state < analysis_.map().size(); ++state) {
    const auto next = analysis_.map().next(state);
    const auto best =
        std::ranges::find_if(next, [&](Number to) { return analysis_.is_best(state, to); });
    if (best == next.end()) continue;
    write(fmt::format("{},{},{}\n", csv_field(position(state)->state_text()),
                      csv_field(moves_from(state)[best - next.begin()]),
                      *analysis_.distance(state)));
  }
}

void GraphText::for_each_solution(
    const std::function<bool(const std::vector<std::string>&)>& visit) const {
  struct Visit {
    Number state;
    std::vector<std::string> moves{};
    std::size_t edges_done = 0;
  };
  const detail::StateMap& map = analysis_.map();
  const bool is_compound = map.space().abilities().has(Ability::compound);
  std::vector<std::string> line;
  std::vector<Number> states;
  for (std::vector<Visit> way = {{0}}; !way.empty();) {
    auto& [state, moves, edge] = way.back();
    const auto next = map.next(state);
    line.resize(way.size() - 1);
    states.resize(way.size() - 1);
    states.push_back(state);
    const bool is_solved = map.kind(state) == StateKind::solution;
    if (is_solved && !visit(is_compound ? moves_along(states) : line)) return;
    while (edge < next.size() && !analysis_.is_best(state, next[edge])) ++edge;
    if (is_solved || edge == next.size()) {
      way.pop_back();
      continue;
    }
    if (moves.empty() && !is_compound) moves = moves_from(state);
    if (!is_compound) line.push_back(moves[edge]);
    way.push_back({next[edge++]});
  }
}

}  // namespace parproof::workflow
