#pragma once

#include <climits>

#include "core/state_registry.hpp"
#include "parproof/detail/context.hpp"
#include "support/support.hpp"

namespace parproof::tests {

/// Plain breadth-first search of a level, with nothing pruned or merged.
class ScriptGraph {
 public:
  explicit ScriptGraph(const Position& start) : space_(start, context_), states_(space_, context_) {
    states_.add_roots(space_.start());
    note_layer();
  }

  /// Of the states at each depth so far, those that are not solved.
  [[nodiscard]] const std::vector<int>& counts() const { return counts_; }
  [[nodiscard]] std::optional<int> optimum() const { return optimum_; }
  [[nodiscard]] std::size_t size() const { return states_.size(); }
  [[nodiscard]] bool is_complete() const { return states_.expanded() == states_.size(); }

  void deepen() {
    for (const std::size_t end = states_.size();
         states_.expand_next(detail::Direction::forward, end);) {
    }
    note_layer();
  }

  /// Along a move the bound falls by 1 at most, and a dead end stays one. That makes it admissible.
  /// Searches that skip dead ends must skip just those. Returns how many there are.
  [[nodiscard]] int expect_consistent_bounds() const {
    std::vector<int> bounds(size());
    space_.lower_bounds(states_.keys(0, size()), bounds);
    EdgeBatch edges;
    EdgeBatch live;
    live.wanted.deadlocks = false;
    std::vector<int> next;
    const bool has_bounds = std::ranges::any_of(bounds, [](int bound) { return bound > 1; });
    for (std::size_t state = 0; has_bounds && state < states_.expanded(); ++state) {
      space_.expand(detail::Direction::forward, states_.key(state), edges);
      next.assign(edges.keys().size() / space_.key_words(), 0);
      space_.lower_bounds(edges.keys(), next);
      space_.expand(detail::Direction::forward, states_.key(state), live);
      if (bounds[state] != INT_MAX) {
        EXPECT_EQ(live.keys().size() / space_.key_words(),
                  next.size() - std::ranges::count(next, INT_MAX));
      }
      const auto is_too_near = [&](int bound) {
        return bound != INT_MAX && bounds[state] > bound + 1;
      };
      if (std::ranges::none_of(next, is_too_near)) continue;
      ADD_FAILURE() << "the bound " << bounds[state] << " is too high in "
                    << space_.describe(states_.key(state));
      break;
    }
    return static_cast<int>(std::ranges::count(bounds, INT_MAX));
  }

 private:
  void note_layer() {
    std::vector<StateKind> kinds(states_.size() - states_.expanded());
    space_.classify(states_.keys(states_.expanded(), states_.size()), kinds);
    if (!optimum_ && std::ranges::count(kinds, StateKind::solution) != 0) optimum_ = counts_.size();
    counts_.push_back(static_cast<int>(std::ranges::count(kinds, StateKind::normal)));
  }

  detail::Context context_{{.threads = 1, .memory_limit = std::size_t{1} << 30}};
  detail::Space space_;
  detail::StateRegistry states_;
  std::vector<int> counts_;
  std::optional<int> optimum_;
};

}  // namespace parproof::tests
