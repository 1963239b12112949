#include "graph/goal_layers.hpp"

namespace parproof::detail {

GoalLayers::GoalLayers(const Space& space, Context& context, int most_depth,
                       std::size_t most_states)
    : states_(space, context) {
  states_.add_roots(space.goals());
  starts_ = {0, states_.size()};
  Batch batch;
  try {
    for (std::size_t next = 0; depth() < most_depth;) {
      while (next < starts_.back()) {
        if (states_.size() > most_states) return;
        next += states_.expand(Direction::backward, next, starts_.back(), batch);
        states_.add_roots(batch.keys());
      }
      if (states_.size() == starts_.back()) break;
      starts_.push_back(states_.size());
    }
    conclusive_ = true;
  } catch (const Stopped&) {
    conclusive_ = false;
  }
}

Keys GoalLayers::key(int layer, std::size_t index) const {
  return states_.keys(starts_[layer] + index, starts_[layer] + index + 1);
}

bool GoalLayers::contains(int layer, Keys key) const {
  bool inside = false;
  states_.find(key, [&](std::size_t /*index*/, std::uint32_t number) {
    inside = number >= starts_[layer] && number < starts_[layer + 1];
  });
  return inside;
}

}  // namespace parproof::detail
