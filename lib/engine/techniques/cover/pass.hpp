#pragma once

#include <cstdint>
#include <vector>

#include "parproof/detail/context.hpp"
#include "techniques/cover/parts.hpp"

namespace parproof::detail {

struct PassLimits {
  /// Only solutions that cost no more than this are looked for.
  int cost = 0;
  /// The most parts kept for one cost and label, and the most of them tried as side pieces.
  std::size_t width = SIZE_MAX;
  std::size_t sides = SIZE_MAX;
};

struct PassOutcome {
  struct Solution {
    int label;
    Plan plan;
  };

  /// The cheapest whole parts found, each also grown to the other labels; or none.
  std::vector<Solution> solutions;
  /// No limit but the cost took effect. Then nothing is cheaper than these solutions, or within
  /// the limit if there are none, and no other label can be had for the same cost.
  bool exhaustive = true;
  /// Roughly the parts that were looked at. It is the same on any number of threads.
  std::uint64_t work = 0;
};

/// Makes the parts of cost 1, 2 and so on until one is whole, keeping those that no other
/// dominates and that can still be completed within the limit. Throws `Stopped`.
PassOutcome run_pass(const Cover& cover, const PassLimits& limits, Context& context);

}  // namespace parproof::detail
