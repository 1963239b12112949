#pragma once

#include "packs/stars.hpp"
#include "solving/level_solver.hpp"

namespace parproof::workflow {

/// Thresholds in points, which fall, for a level whose aim is a score.
///
/// Without chance the perfect score is the best known, and the rule's margins are taken downward
/// from it. With chance the three are percentiles of simulated play: the 90th of the look-ahead
/// player, and the medians of the greedy and the random one.
class PointStars {
 public:
  PointStars(const Outcome& outcome, const StarRule& rule);

  /// `present` is a pack's scores for the level, from none to three. Nothing is proposed when a
  /// limit left no score. A perfect score is never lowered to a mere bound.
  [[nodiscard]] std::optional<Thresholds> propose(const std::vector<int>& present) const;

 private:
  StarRule rule_;
  Status status_;
  std::optional<int> perfect_;
  std::optional<Thresholds> percentiles_;
};

}  // namespace parproof::workflow
