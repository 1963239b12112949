// A plug-in with an algorithm and a heuristic, which work on the built-in puzzles.

#include <algorithm>
#include <parproof/plugin.hpp>
#include <queue>

using namespace parproof;

namespace {

/// Best first by depth plus `w` times the bound, which is A* where `w` is 1.
void best_first(Search& search) {
  using Key = std::vector<Word>;
  struct Node {
    int depth;
    const Key* parent;
  };
  const auto given = search.parameters().find("w");
  const int weight =
      given == search.parameters().end() ? 1 : parse_integer(given->second).value_or(0);
  if (weight < 1) throw UsageError("w must be a whole number from 1");

  std::map<Key, Node> nodes;
  std::priority_queue<std::tuple<int, int, const Key*>> open;  // The total is negated.
  const auto reach = [&](StateKey state, Node node) {
    const auto [place, is_new] = nodes.try_emplace({state.begin(), state.end()}, node);
    if (!is_new && place->second.depth <= node.depth) return;
    if (!is_new) search.count("reopened");
    place->second = node;
    open.emplace(-node.depth - (weight * search.lower_bound(state)), node.depth, &place->first);
  };

  Neighbours next;
  for (reach(search.start(), {0, nullptr}); !open.empty();) {
    auto [total, depth, key] = open.top();
    open.pop();
    search.count("popped");
    search.prove_at_least(-total / weight);
    if (search.solved(*key)) {
      Key path;
      for (; key != nullptr; key = nodes.at(*key).parent)
        path.insert(path.begin(), key->begin(), key->end());
      search.offer(path);
      return;
    }
    search.successors(*key, next);
    for (std::size_t index = 0; index < next.size(); ++index) reach(next[index], {depth + 1, key});
  }
  search.prove_unsolvable("no reachable position is solved");
}

/// The weakest heuristic that still tells the goal from the rest.
NamedHeuristic::Bound prepare_blind(const Cells& /*start*/, const Cells& goal) {
  return [goal](const Cells& cells) { return cells == goal ? 0 : 1; };
}

}  // namespace

PARPROOF_PLUGIN(plugin) {
  plugin.algorithms.push_back({"best-first", "weighted A*", best_first, {"w"}});
  plugin.heuristics.push_back({"blind", "0 at the goal, and 1 elsewhere", "dice", prepare_blind});
}
