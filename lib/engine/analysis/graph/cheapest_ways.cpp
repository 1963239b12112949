#include "analysis/graph/cheapest_ways.hpp"

#include <algorithm>
#include <numeric>

namespace parproof::detail {
namespace {

constexpr Remainder no_remainder{UINT64_MAX};

Remainder before_move(Remainder after, MoveCost cost) {
  return {sum_of(after.cost, cost), after.free_moves + (total_of(cost) == 0 ? 1 : 0)};
}

}  // namespace

CheapestWays::CheapestWays(const StateMap& map, Context& context)
    : map_(map), remainders_(context.memory()), on_solution_(context.memory()) {
  measure(context);
  on_solution_.assign_zeros(map.size());
  on_solution_[0] = remainders_[0] != no_remainder;
  Buffer<Number> queue(context.memory());
  queue.push_back(0);
  for (std::size_t done = 0; done < queue.size(); ++done) {
    for (const Number next : map.next(queue[done])) {
      if (is_best(queue[done], next) && !std::exchange(on_solution_[next], true))
        queue.push_back(next);
    }
  }
}

bool CheapestWays::is_best(Number from, Number to) const {
  const auto next = map_.next(from);
  const MoveCost cost = map_.costs(from)[std::ranges::lower_bound(next, to) - next.begin()];
  return remainders_[to] != no_remainder && remainders_[to].cost != too_costly &&
         before_move(remainders_[to], cost) == remainders_[from];
}

/// Dijkstra's search from the solved states, over the edges turned round.
void CheapestWays::measure(Context& context) {
  struct Source {
    Number state;
    MoveCost cost;
  };
  Buffer<std::uint32_t> starts(context.memory());
  Buffer<Source> sources(context.memory());
  starts.assign_zeros(map_.size() + 1);
  sources.resize(map_.edge_count());
  for (Number state = 0; state < map_.size(); ++state) {
    for (const Number target : map_.next(state)) ++starts[target];
  }
  std::partial_sum(starts.data(), starts.data() + starts.size(), starts.data());
  for (Number state = 0; state < map_.size(); ++state) {
    for (std::size_t edge = 0; edge < map_.next(state).size(); ++edge)
      sources[--starts[map_.next(state)[edge]]] = {state, map_.costs(state)[edge]};
  }

  struct Waiting {
    Remainder remainder;
    Number state;
  };
  Buffer<Waiting> heap(context.memory());
  const auto reach = [&](Number state, Remainder remainder) {
    if (remainder >= remainders_[state]) return;
    remainders_[state] = remainder;
    heap.push_back({remainder, state});
    std::ranges::push_heap(heap.span(), std::greater{}, &Waiting::remainder);
  };
  remainders_.resize(map_.size());
  std::ranges::fill(remainders_.span(), no_remainder);
  for (Number state = 0; state < map_.size(); ++state) {
    if (map_.kind(state) == StateKind::solution) reach(state, {});
  }
  for (std::size_t taken = 1; heap.size() != 0; ++taken) {
    if (taken % 65'536 == 0) context.check();
    const auto [remainder, state] = heap[0];
    std::ranges::pop_heap(heap.span(), std::greater{}, &Waiting::remainder);
    heap.resize(heap.size() - 1);
    if (remainder != remainders_[state]) continue;
    for (std::size_t edge = starts[state]; edge < starts[state + 1]; ++edge)
      reach(sources[edge].state, before_move(remainder, sources[edge].cost));
  }
}

}  // namespace parproof::detail
