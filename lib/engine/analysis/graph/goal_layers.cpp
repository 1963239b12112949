#include "analysis/graph/goal_layers.hpp"

namespace parproof::detail {

GoalLayers::GoalLayers(const Space& space, Context& context, int most_depth,
                       std::size_t most_states)
    : states_(space, context) {
  states_.add_roots(space.goals());
  starts_ = {0, states_.size()};
  try {
    while (depth() < most_depth) {
      while (states_.expanded() < starts_.back()) {
        if (states_.size() > most_states) return;
        states_.expand_next(Direction::backward, starts_.back());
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
  const std::optional<std::uint32_t> number = states_.number_of(key);
  return number && *number >= starts_[layer] && *number < starts_[layer + 1];
}

}  // namespace parproof::detail
