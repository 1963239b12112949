#include "graph.hpp"

#include <algorithm>

namespace parproof::kami {
namespace {

/// Marks and lists the unmarked nodes of one colour that are connected to `node`.
void spread(const Graph& graph, const Colouring& colours, int node, int mark,
            std::vector<int>& marks, std::vector<int>& nodes) {
  nodes.assign(1, node);
  marks[node] = mark;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    for (const int next : graph.neighbours[nodes[index]]) {
      if (marks[next] != blank || colours[next] != colours[node]) continue;
      marks[next] = mark;
      nodes.push_back(next);
    }
  }
}

/// Gives the groups the edges that run between them.
void link_groups(const Graph& graph, Grouping& grouping) {
  grouping.graph.neighbours.resize(grouping.first_node.size());
  for (int node = 0; node < graph.size(); ++node) {
    const int group = grouping.group_of[node];
    if (group == blank) continue;
    std::vector<int>& list = grouping.graph.neighbours[group];
    list.reserve(graph.neighbours[node].size());
    for (const int next : graph.neighbours[node]) {
      const int other = grouping.group_of[next];
      if (other != blank && other != group) list.push_back(other);
    }
  }
  for (std::vector<int>& list : grouping.graph.neighbours) {
    std::ranges::sort(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
  }
}

}  // namespace

Grouping regions_of(const Graph& graph, const Colouring& colours) {
  Grouping regions{{}, std::vector<int>(colours.size(), blank), {}};
  std::vector<int> nodes;
  for (int node = 0; node < graph.size(); ++node) {
    if (colours[node] == blank || regions.group_of[node] != blank) continue;
    spread(graph, colours, node, regions.graph.size(), regions.group_of, nodes);
    regions.graph.colours.push_back(colours[node]);
    regions.first_node.push_back(node);
  }
  link_groups(graph, regions);
  return regions;
}

std::vector<Grouping> islands_of(const Graph& graph) {
  const Grouping whole = regions_of(graph, Colouring(graph.colours.size(), 0));
  std::vector<Grouping> islands(whole.first_node.size(),
                                {{}, std::vector<int>(graph.colours.size(), blank), {}});
  for (int node = 0; node < graph.size(); ++node) {
    Grouping& island = islands[whole.group_of[node]];
    island.group_of[node] = island.graph.size();
    island.graph.colours.push_back(graph.colours[node]);
    island.first_node.push_back(node);
  }
  for (Grouping& island : islands) link_groups(graph, island);
  return islands;
}

std::vector<int> region_at(const Graph& graph, const Colouring& colours, int node) {
  std::vector<int> marks(colours.size(), blank);
  std::vector<int> nodes;
  spread(graph, colours, node, 0, marks, nodes);
  return nodes;
}

}  // namespace parproof::kami
