#include <algorithm>
#include <numeric>

#include "parproof/detail/parallel.hpp"
#include "parproof/detail/state_map.hpp"

namespace parproof::detail {
namespace {

/// Turning the edges round costs about as much as reading them all so many times.
constexpr StateMap::Number most_sweeps = 32;

/// Finds the distances of a shallow map without turning its edges round: each sweep takes the
/// states that have an edge to one of the last. Returns false when it has given up.
bool sweep_distances(const StateMap& map, Buffer<StateMap::Number>& distances, MemoryBudget& budget,
                     unsigned threads) {
  using Number = StateMap::Number;
  constexpr std::size_t share = 1 << 16;
  distances.resize(map.size());
  std::ranges::fill(distances.span(), StateMap::nowhere);
  // A bit a state, so that it stays in the cache.
  std::array<Buffer<Word>, 2> taken = {Buffer<Word>(budget), Buffer<Word>(budget)};
  for (Number distance = 0; distance <= most_sweeps; ++distance) {
    const Word* before = taken[(distance + 1) % 2].data();
    Buffer<Word>& now = taken[distance % 2];
    now.assign_zeros((map.size() / 64) + 1);
    const auto is_due = [&](Number state) {
      if (distance == 0) return map.kind(state) == StateKind::solution;
      Word met = 0;
      for (const Number next : map.next(state)) met |= before[next / 64] >> (next % 64);
      return (met & 1) != 0;
    };
    parallel_for(threads, (map.size() + share - 1) / share, [&](unsigned, std::size_t part) {
      const std::size_t end = std::min<std::size_t>(map.size(), (part + 1) * share);
      for (Number state = part * share; state < end; ++state) {
        if (distances[state] != StateMap::nowhere || !is_due(state)) continue;
        distances[state] = distance;
        now[state / 64] |= Word{1} << (state % 64);
      }
      return true;
    });
    if (std::ranges::all_of(now.span(), std::logical_not{})) return true;
  }
  return false;
}

}  // namespace

std::uint64_t StateMap::measure_distances(Buffer<Number>& distances, MemoryBudget& budget,
                                          unsigned threads) const {
  if (expanded() == size() && layer_starts_.size() <= most_sweeps &&
      sweep_distances(*this, distances, budget, threads))
    return std::ranges::count(distances.span(), nowhere);

  // The edges turned round, by a counting sort. Each start is first its row's end.
  Buffer<std::uint32_t> starts(budget);
  Buffer<Number> sources(budget);
  starts.assign_zeros(size() + 1);
  sources.resize(edge_count());
  for (const Number target : targets_.span().first(edge_count())) ++starts[target];
  std::partial_sum(starts.data(), starts.data() + starts.size(), starts.data());
  for (Number state = 0; state < expanded(); ++state) {
    for (const Number target : next(state)) sources[--starts[target]] = state;
  }

  Buffer<Number> queue(budget);
  distances.resize(size());
  std::ranges::fill(distances.span(), nowhere);
  std::size_t done = 0;
  const auto spread_from = [&](const auto& is_origin) {
    for (Number state = 0; state < size(); ++state) {
      if (distances[state] != nowhere || !is_origin(state)) continue;
      distances[state] = 0;
      queue.push_back(state);
    }
    for (; done < queue.size(); ++done) {
      const Number state = queue[done];
      for (std::size_t edge = starts[state]; edge < starts[state + 1]; ++edge) {
        if (distances[sources[edge]] != nowhere) continue;
        distances[sources[edge]] = distances[state] + 1;
        queue.push_back(sources[edge]);
      }
    }
  };
  spread_from([&](Number state) { return kind(state) == StateKind::solution; });
  const std::size_t solvable = queue.size();
  // What leads to a state that was not expanded is not known to be a dead end.
  spread_from(
      [&](Number state) { return state >= expanded() && kind(state) == StateKind::normal; });
  for (const Number state : queue.span().subspan(solvable)) distances[state] = nowhere;
  return size() - queue.size();
}

}  // namespace parproof::detail
