#pragma once

#include <cstdint>
#include <vector>

#include "parproof/detail/facets/score.hpp"
#include "parproof/result.hpp"

namespace parproof::detail {

/// A line of play, each move as its place among the successors, with its score.
using ScoredLine = Candidate<std::uint32_t>;

/// What every search for the highest score is given.
struct ScoreProblem {
  const ScoreFacet& scorer;
  Context& context;
  Key start;
  /// At least 1, and the start has a move.
  int moves;
  /// How many first moves to rank.
  std::size_t top;
};

/// One state's successors.
struct alignas(64) ScoredBatch {
  EdgeBatch batch;
  std::vector<int> points;

  /// Throws `Stopped`.
  void fill(const ScoreProblem& problem, Keys key) {
    problem.context.claim(1);
    problem.scorer.expand(key, batch, points);
    width_ = key.size();
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(points.size()); }
  [[nodiscard]] Keys key(std::size_t index) const {
    return batch.keys().subspan(index * width_, width_);
  }

 private:
  std::size_t width_ = 0;
};

}  // namespace parproof::detail
