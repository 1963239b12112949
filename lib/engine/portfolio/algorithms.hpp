#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/search_bounds.hpp"

namespace parproof::detail {

/// A search with its parameters read, ready to run on any level that it suits.
struct Algorithm {
  std::string_view name;
  Abilities needs;
  std::function<void(SearchBounds&)> run;
  /// Whether it aims at the optimum.
  bool proves = true;
  /// Of a beam.
  std::size_t width = 0;
  /// Whether it can use a disk and a cluster.
  bool spreads = false;
  bool handles_costs = true;
  bool uses_heuristic = true;
};

/// Reads the options' `NAME` or `NAME:KEY=VALUE,KEY=VALUE`. Throws `UsageError`.
Algorithm parse_algorithm(const Options& options);

}  // namespace parproof::detail
