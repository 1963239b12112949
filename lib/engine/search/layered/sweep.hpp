#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "search/layered/frontier.hpp"

namespace parproof::detail {

/// A walk over all states that lie some moves beyond a frontier's newest layer.
struct Sweep {
  /// Gets a batch of those states, and returns the index of one that ends the walk, if any does.
  using Visit = std::function<std::optional<std::size_t>(unsigned worker, Keys keys)>;

  std::size_t moves = 1;
  /// Whether `visit` gets reflected keys.
  bool reflected = false;
  /// False for a walk that repeats one whose expansions have been counted.
  bool counted = true;
  Visit visit;
  bool skips_deadlocks = false;
};

/// Runs a sweep on all threads. When a state ends it, returns the keys from the newest layer to
/// that state, none of them reflected. States are met more than once, and none is stored.
std::optional<std::vector<Key>> run_sweep(const Frontier& frontier, const Sweep& sweep,
                                          CanonicalForm& canonical, Context& context);

}  // namespace parproof::detail
