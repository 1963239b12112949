#pragma once

#include "engine/graph_puzzle.hpp"
#include "graph/census.hpp"
#include "support/support.hpp"

namespace parproof::tests {

/// Directed or not, with keys of 1 to 5 words and 1 to 3 goals.
inline GraphPuzzle small_graph(std::uint64_t seed) {
  const bool undirected = seed % 2 == 0;
  return {{60, undirected ? 70U : 120U, undirected, 1 + (seed % 5), 1 + (seed % 3)}, seed};
}

/// A search and a count of one graph, as a single process or one rank sees them.
struct GraphRun {
  const GraphPuzzle& puzzle;
  Options options{};
  detail::Cluster* cluster = nullptr;

  /// Checks the moves, and returns the verdict.
  [[nodiscard]] Verdict search() const {
    detail::Context context(options, nullptr, cluster);
    const detail::Bridge<GraphPuzzle> space(puzzle, puzzle.start(), context);
    const detail::Finding finding = detail::search(space, context);
    if (finding.verdict.stopped_by != Limit::none) {
      EXPECT_LE(finding.verdict.lower_bound, puzzle.optimum());
    } else if (puzzle.optimum() == GraphPuzzle::unreachable) {
      EXPECT_EQ(finding.verdict.status, Status::unsolvable);
    } else {
      EXPECT_EQ(finding.verdict.status, Status::optimal);
      EXPECT_EQ(std::ssize(space.moves_along(finding.trail)), puzzle.optimum());
    }
    return finding.verdict;
  }

  [[nodiscard]] detail::Census count(bool whole) const {
    detail::Context context(options, nullptr, cluster);
    const detail::Bridge<GraphPuzzle> space(puzzle, puzzle.start(), context);
    return take_census(space, context, whole);
  }
};

inline void expect_same(const detail::Census& census, const detail::Census& expected) {
  EXPECT_EQ(census.stopped_by, Limit::none);
  EXPECT_EQ(census.per_depth, expected.per_depth);
  EXPECT_EQ(census.transitions, expected.transitions);
  EXPECT_EQ(census.solved_states, expected.solved_states);
}

}  // namespace parproof::tests
