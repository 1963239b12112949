#include "analysis/graph/probes.hpp"

#include <map>

#include "search/novelty.hpp"

namespace parproof::detail {
namespace {

/// Tells the end of a probe's own allowance from a limit of the user's.
void stop_at_limits(Context& context, Limit met) {
  if (met == Limit::memory) throw Stopped(met);
  if (met != Limit::none && context.reached() != Limit::none) throw Stopped(context.reached());
}

/// Marks the states that the puzzle leaves out when it is asked for live successors alone.
void mark_deadlocks(const StateMap& map, Context& context, std::vector<bool>& is_dead) {
  const std::size_t words = map.space().key_words();
  EdgeBatch live;
  live.wanted.deadlocks = false;
  for (StateMap::Number state = 0; state < map.expanded(); ++state) {
    if (map.next(state).empty()) continue;
    context.check();
    map.space().expand(Direction::forward, map.key(state), live);
    for (const StateMap::Number next : map.next(state)) {
      Keys rest = live.keys();
      while (!rest.empty() && !std::ranges::equal(rest.first(words), map.key(next)))
        rest = rest.subspan(words);
      is_dead[next] = is_dead[next] || rest.empty();
    }
  }
}

}  // namespace

Surroundings survey_start(const Space& space, Context& context, std::uint64_t expansions) {
  std::optional<Context::Slice> slice(std::in_place, context, 1, expansions);
  const StateMap map(space, context, false);
  slice.reset();
  stop_at_limits(context, map.stopped_by());

  // A state lives while it leads to a solved one, or to the rim and to no known dead end there.
  std::vector<bool> is_dead(map.size());
  std::uint64_t playable = 0;
  for (StateMap::Number state = 0; state < map.size(); ++state) {
    if (state % 256 == 0) context.check();
    int bound = 0;
    if (state < map.expanded()) space.lower_bounds(map.key(state), {&bound, 1});
    is_dead[state] = map.kind(state) == StateKind::failure || bound == INT_MAX;
    playable += map.next(state).empty() ? 0 : 1;
  }
  if (space.abilities().has(Ability::deadlocks)) mark_deadlocks(map, context, is_dead);
  std::vector<bool> lives(map.size());
  for (bool changed = true; std::exchange(changed, false);) {
    context.check();
    for (StateMap::Number state = map.size(); state-- > 0;) {
      if (lives[state] || is_dead[state]) continue;
      lives[state] = state >= map.expanded() || map.kind(state) == StateKind::solution ||
                     std::ranges::any_of(map.next(state), [&](auto next) { return lives[next]; });
      changed = changed || lives[state];
    }
  }
  Surroundings seen{static_cast<double>(map.edge_count()) /
                    static_cast<double>(std::max<std::uint64_t>(playable, 1))};
  if (const auto dead = std::ranges::find(lives, false); dead != lives.end())
    seen.first_fatal = map.depth(static_cast<StateMap::Number>(dead - lives.begin()));
  return seen;
}

std::uint64_t greedy_effort(const Space& space, Context& context, std::uint64_t most) {
  if (space.kind_of(space.start()) != StateKind::normal) return 0;
  const std::uint64_t before = context.statistics().expanded;
  SearchBounds bounds(space, context);
  stop_at_limits(context, limit_met_by([&] {
                   const Context::Slice slice(context, 1, most);
                   search_by_novelty(bounds);
                 }));
  return context.statistics().expanded - before;
}

double misleading_share(const Analysis& analysis, Context& context) {
  const StateMap& map = analysis.map();
  const std::size_t words = map.space().key_words();
  struct Tallied {
    double wrong = 0;
    double states = 0;
  };
  std::map<int, Tallied> by_distance;
  EdgeBatch edges;
  std::vector<int> estimates;
  for (StateMap::Number state = 0; state < map.size(); ++state) {
    if (!analysis.is_on_optimal_solution(state) || map.next(state).empty()) continue;
    context.check();
    map.space().expand(Direction::forward, map.key(state), edges);
    estimates.resize(edges.keys().size() / words);
    map.space().estimates(edges.keys(), estimates);
    const int least = std::ranges::min(estimates);
    double tempting = 0;
    double wrong = 0;
    for (std::size_t edge = 0; edge < estimates.size(); ++edge) {
      if (estimates[edge] != least) continue;
      const auto is_this_and_best = [&](StateMap::Number next) {
        return analysis.is_best(state, next) &&
               std::ranges::equal(map.key(next), edges.keys().subspan(edge * words, words));
      };
      ++tempting;
      wrong += std::ranges::any_of(map.next(state), is_this_and_best) ? 0 : 1;
    }
    Tallied& step = by_distance[*analysis.fewest_edges(state)];
    step.wrong += wrong / tempting;
    ++step.states;
  }
  double sum = 0;
  for (const auto& [distance, step] : by_distance) sum += step.wrong / step.states;
  return by_distance.empty() ? 0 : sum / static_cast<double>(by_distance.size());
}

}  // namespace parproof::detail
