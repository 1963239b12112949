#include "search/handle_idastar.hpp"

#include <algorithm>
#include <climits>
#include <deque>

#include "core/search_bounds.hpp"

namespace parproof::detail {
namespace {

struct Branching {
  StateKey state;
  Neighbours next{};
  std::size_t tried = 0;
};

/// Returns 0 once it has offered a solution, and otherwise the least total over the threshold.
int descend_by_handle(Search& search, std::deque<Branching>& stack, int threshold) {
  int least_cut = INT_MAX;
  stack[0].tried = 0;
  search.successors(stack[0].state, stack[0].next);
  for (int depth = 0; depth >= 0;) {
    Branching& here = stack[depth];
    if (here.tried == here.next.size()) {
      --depth;
      continue;
    }
    const StateKey state = here.next[here.tried++];
    if (depth > 0 && std::ranges::equal(state, stack[depth - 1].state)) continue;
    const int bound = search.lower_bound(state);
    if (bound == SearchBounds::dead_end) continue;
    const bool solved = bound == 0 && search.solved(state);
    if (const int total = depth + 1 + (solved ? 0 : std::max(bound, 1)); total > threshold) {
      least_cut = std::min(least_cut, total);
      continue;
    }
    if (++depth == std::ssize(stack)) stack.emplace_back();
    stack[depth].state = state;
    stack[depth].tried = 0;
    if (solved) {
      std::vector<Word> path;
      for (int step = 0; step <= depth; ++step)
        path.insert(path.end(), stack[step].state.begin(), stack[step].state.end());
      search.offer(std::move(path));
      return 0;
    }
    search.successors(state, stack[depth].next);
  }
  return least_cut;
}

}  // namespace

void search_idastar_by_handle(Search& search, int threshold) {
  const std::vector<Word> start = search.start();
  std::deque<Branching> stack = {{start}};
  while ((threshold = descend_by_handle(search, stack, threshold)) != 0) {
    if (threshold == INT_MAX) {
      search.prove_unsolvable("every line of play ends unsolved");
      return;
    }
    search.prove_at_least(threshold);
  }
}

}  // namespace parproof::detail
