#pragma once

#include <optional>

#include "analysis/graph/analysis.hpp"

// Measures of a level that take a bounded effort, and are the same in every run.

namespace parproof::detail {

struct Surroundings {
  /// The mean number of positions that are one move from a position.
  double choices = 0;
  /// The fewest moves that are seen to lose the level.
  std::optional<int> first_fatal{};
};

/// Looks at so many of the states nearest to the start. Throws `Stopped`.
Surroundings survey_start(const Space& space, Context& context, std::uint64_t expansions);

/// How many states greedy search expands to find any solution, up to a limit. Throws `Stopped`.
std::uint64_t greedy_effort(const Space& space, Context& context, std::uint64_t most);

/// The share of a best solution's steps at which the move with the best estimate is not a best one.
/// Where several look equally good, it is the share of those. Throws `Stopped`.
double misleading_share(const Analysis& analysis, Context& context);

}  // namespace parproof::detail
