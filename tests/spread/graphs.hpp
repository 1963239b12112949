#pragma once

#include "analysis/graph/census.hpp"
#include "engine/graph_puzzle.hpp"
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
    const detail::Space space(detail::bridge_to(puzzle, context), context);
    auto result = detail::search(space, context);
    if (result.stopped_by != Limit::none) {
      EXPECT_LE(result.lower_bound, puzzle.optimum());
    } else if (puzzle.optimum() == GraphPuzzle::unreachable) {
      EXPECT_EQ(result.status, Status::unsolvable);
    } else {
      EXPECT_EQ(result.status, Status::optimal);
      EXPECT_EQ(result.length(), puzzle.optimum());
    }
    return result;
  }

  [[nodiscard]] detail::Census count(bool whole) const {
    detail::Context context(options, nullptr, cluster);
    const detail::Space space(detail::bridge_to(puzzle, context), context);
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
