#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/load.hpp"
#include "parproof/options.hpp"

namespace parproof::workflow {

struct LevelRequest {
  /// The optimum; none for the greatest there is.
  std::optional<int> length{};
  std::size_t count = 1;
  /// One optimal solution, but for the order of moves that commute.
  bool unique = false;
  bool symmetric = false;
};

struct NewLevels {
  /// Level files, no two of them the same up to symmetry, and none the same as the model.
  std::vector<std::string> levels{};
  /// The proved optimum of each.
  int length = 0;
  /// Whether every possible start was considered, so that what is missing does not exist.
  bool exhaustive = false;
};

/// New levels with the rules and size of a model. A level with known goals keeps them, and its
/// starts are listed backward from them as far as that fits. Otherwise starts are changed at
/// random and solved, within the limits each. Throws `UsageError` if the puzzle allows neither.
NewLevels generate_levels(const LoadedLevel& model, const LevelRequest& request,
                          const Options& limits);

}  // namespace parproof::workflow
