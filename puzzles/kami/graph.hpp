#pragma once

#include <cstdint>
#include <vector>

namespace parproof::kami {

constexpr int most_regions = 1024;
constexpr int most_colours = 36;
constexpr int most_cells = 1 << 16;

/// An index into a level's palette for each node, or `blank`.
using Colouring = std::vector<std::int8_t>;
constexpr int blank = -1;

/// Cells or regions. An edge is listed from both of its ends; those of blank nodes do not count.
struct Graph {
  Colouring colours;
  std::vector<std::vector<int>> neighbours;

  [[nodiscard]] int size() const { return static_cast<int>(colours.size()); }
};

/// Some of a graph's nodes in groups, which are numbered in the order of their first nodes.
struct Grouping {
  /// The groups as nodes.
  Graph graph;
  /// For each old node, or `blank`.
  std::vector<int> group_of;
  std::vector<int> first_node;
};

/// The regions of a graph when it has these colours: touching nodes of one colour are one.
Grouping regions_of(const Graph& graph, const Colouring& colours);

/// The connected pieces of a graph, each as a graph of its own with one node to a group.
std::vector<Grouping> islands_of(const Graph& graph);

/// The nodes of the region that holds `node`.
std::vector<int> region_at(const Graph& graph, const Colouring& colours, int node);

}  // namespace parproof::kami
