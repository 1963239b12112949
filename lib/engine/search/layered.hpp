#pragma once

#include <functional>

#include "search/proof.hpp"

// Like every search, these start from an unsolved state, return when the proof is settled, and
// throw `Stopped` at a limit.

namespace parproof::detail {

struct LayeredSettings {
  /// For a reversible level.
  bool from_both_ends = false;
  bool symmetry = false;
  /// Whether to use the context's disk and cluster, if it has them.
  bool may_spread = true;
  /// When a search from both ends can store no more, go on more slowly with what it has. Only
  /// for layers in local memory.
  bool beyond_memory = false;
  /// Gets about how many states the next step will expand. It may work on the proof.
  std::function<void(double expansions)> before_step{};
};

/// Breadth-first search, on all threads. Throws `DiskError` too.
void search_layers(Proof& proof, const LayeredSettings& settings);

inline void search_breadth_first(Proof& proof) { search_layers(proof, {}); }

inline void search_bidirectional(Proof& proof) { search_layers(proof, {.from_both_ends = true}); }

}  // namespace parproof::detail
