#pragma once

#include "parproof/detail/search.hpp"

namespace parproof::detail {

struct ScoreAlgorithm {
  bool automatic;
  bool proves;
  /// Of a beam.
  std::size_t width;
};

/// The highest score within a scored level's moves. `beam` runs one beam, and any algorithm that
/// proves tries every line. `auto` does that where it is within reach, and else widens a beam.
Result<Action> search_highest_score(const Space& space, Context& context,
                                    const ScoreAlgorithm& algorithm);

}  // namespace parproof::detail
