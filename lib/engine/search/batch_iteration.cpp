#include "search/batch_iteration.hpp"

#include <algorithm>
#include <deque>

namespace parproof::detail {
namespace {

class BatchIteration final : public IdaIteration {
 public:
  explicit BatchIteration(const SearchBounds& bounds)
      : bounds_(bounds), space_(bounds.space()), memory_(bounds.context().memory()) {}

  Outcome run(Keys root, TotalCost threshold, Subtrees* /*subtrees*/) override {
    Outcome outcome;
    const int least_left = space_.has_costs() ? 0 : 1;
    enter(0, root, 0);
    for (std::ptrdiff_t depth = 0; depth >= 0;) {
      Branching& here = stack_[depth];
      if (here.tried * root.size() == here.next.keys().size()) {
        --depth;
        continue;
      }
      const Keys state = here.next.keys().subspan(here.tried * root.size(), root.size());
      const TotalCost cost =
          sum_of(here.cost, space_.has_costs() ? here.next.labels()[here.tried].cost : MoveCost{});
      ++here.tried;
      int bound = 0;
      if (comes_back(state, cost, depth)) continue;
      bounds_.lower_bounds(state, {&bound, 1});
      if (bound == SearchBounds::dead_end) continue;
      const bool solved = bound == 0 && space_.kind_of(state) == StateKind::solution;
      if (const TotalCost total = sum_of(cost, {solved ? 0 : std::max(bound, least_left), 0});
          total > threshold) {
        outcome.least_cut = std::min(outcome.least_cut, total);
      } else if (!solved) {
        enter(++depth, state, cost);
      } else {
        for (std::ptrdiff_t step = 0; step <= depth; ++step)
          outcome.solution.insert(outcome.solution.end(), stack_[step].state.begin(),
                                  stack_[step].state.end());
        outcome.solution.insert(outcome.solution.end(), state.begin(), state.end());
        break;
      }
    }
    return outcome;
  }

 private:
  struct Branching {
    Keys state{};
    TotalCost cost = 0;
    EdgeBatch next{};
    std::size_t tried = 0;
  };

  void enter(std::size_t depth, Keys state, TotalCost cost) {
    if (depth == stack_.size()) {
      // A batch has room for at least so many keys.
      memory_.add(sizeof(Branching) + (64 * state.size_bytes()));
      stack_.emplace_back().next.wanted.labels = space_.has_costs();
    }
    Branching& here = stack_[depth];
    here.state = state;
    here.cost = cost;
    here.tried = 0;
    bounds_.context().claim(1);
    space_.expand(Direction::forward, state, here.next);
    bounds_.context().count_generated(here.next.keys().size() / state.size());
  }

  /// To the parent, or round a cycle of free moves.
  [[nodiscard]] bool comes_back(Keys state, TotalCost cost, std::ptrdiff_t depth) const {
    if (depth > 0 && std::ranges::equal(state, stack_[depth - 1].state)) return true;
    for (; depth >= 0 && stack_[depth].cost == cost; --depth) {
      if (std::ranges::equal(state, stack_[depth].state)) return true;
    }
    return false;
  }

  const SearchBounds& bounds_;
  const Space& space_;
  Reservation memory_;
  std::deque<Branching> stack_;
};

}  // namespace

std::unique_ptr<IdaIteration> make_batch_iteration(const SearchBounds& bounds) {
  return std::make_unique<BatchIteration>(bounds);
}

}  // namespace parproof::detail
