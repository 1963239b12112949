#include "conformance/subject.hpp"

#include <algorithm>
#include <deque>

namespace parproof::detail::conformance {

Subject::Subject(const Adapter& reader, const Level& read, std::uint64_t seed)
    : adapter(reader), level(read), start(read.start()), random(seed), space(*start, context) {}

std::map<Key, int> Subject::neighbours(Direction direction, Keys key) const {
  EdgeBatch edges;
  edges.wanted.labels = true;
  space.expand(direction, key, edges);
  std::map<Key, int> costs;
  for (std::size_t index = 0; index < edges.labels().size(); ++index) {
    int& cost = costs.try_emplace(key_at(edges.keys(), index, key.size()), INT_MAX).first->second;
    cost = std::min(cost, edges.labels()[index].cost.first);
  }
  return costs;
}

std::string Subject::move_between(Keys from, Keys to) const {
  EdgeBatch edges;
  edges.wanted.labels = true;
  space.expand(Direction::forward, from, edges);
  for (std::size_t index = 0; index < edges.labels().size(); ++index) {
    if (std::ranges::equal(key_at(edges.keys(), index, to.size()), to))
      return in_quotes(space.text_of(from, edges.labels()[index].action));
  }
  return "no move";
}

Subject::Neighbourhood Subject::neighbourhood() const {
  constexpr std::size_t most_states = 1500;
  Neighbourhood map;
  std::deque<Key> waiting = {space.start()};
  std::map<Key, std::vector<std::pair<Key, int>>> parents = {{space.start(), {}}};
  std::deque<Key> improved;
  for (; !waiting.empty() && map.to_goal.size() < most_states; waiting.pop_front()) {
    const Key& key = waiting.front();
    const StateKind kind = space.kind_of(key);
    map.to_goal[key] = kind == StateKind::solution ? 0 : unreachable;
    if (kind == StateKind::solution) improved.push_back(key);
    if (kind != StateKind::normal) continue;
    for (const auto& [next, cost] : neighbours(Direction::forward, key)) {
      if (!parents.contains(next)) waiting.push_back(next);
      parents[next].emplace_back(key, cost);
    }
  }
  map.whole = waiting.empty();
  for (; !improved.empty(); improved.pop_front()) {
    const std::int64_t rest = map.to_goal[improved.front()];
    for (const auto& [parent, cost] : parents[improved.front()]) {
      if (rest + cost >= map.to_goal[parent]) continue;
      map.to_goal[parent] = static_cast<int>(rest + cost);
      improved.push_back(parent);
    }
  }
  return map;
}

std::set<Key> Subject::visited_states() {
  constexpr int games = 3;
  constexpr int moves_a_game = 6;
  std::set<Key> states;
  for (int game = 0; game < games; ++game) {
    Key key = space.start();
    for (int move = 0; move < moves_a_game && space.kind_of(key) != StateKind::failure; ++move) {
      states.insert(key);
      const std::map<Key, int> next = neighbours(Direction::forward, key);
      if (next.empty() || space.find_solved(key)) break;
      key = std::next(next.begin(), static_cast<std::ptrdiff_t>(random.below(next.size())))->first;
    }
  }
  return states;
}

}  // namespace parproof::detail::conformance
