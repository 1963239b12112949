#pragma once

#include <vector>

#include "core/state_registry.hpp"

namespace parproof::detail {

/// The states of a reversible level by their distance from the goals, in whole layers.
class GoalLayers {
 public:
  /// Stops after the layer `most_depth`, past `most_states`, or at a limit. Throws `Stopped` only
  /// if the goals themselves do not fit.
  GoalLayers(const Space& space, Context& context, int most_depth, std::size_t most_states);

  /// Whether it got to `most_depth`, or has shown that no state is so far. If not, only `depth`
  /// and `key` may be used.
  [[nodiscard]] bool is_conclusive() const { return conclusive_; }

  [[nodiscard]] int depth() const { return static_cast<int>(starts_.size()) - 2; }
  [[nodiscard]] std::size_t size(int layer) const { return starts_[layer + 1] - starts_[layer]; }
  [[nodiscard]] Keys key(int layer, std::size_t index) const;
  [[nodiscard]] bool contains(int layer, Keys key) const;

 private:
  StateRegistry states_;
  std::vector<std::size_t> starts_;
  bool conclusive_ = false;
};

}  // namespace parproof::detail
