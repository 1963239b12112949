#include "search/shorten.hpp"

#include "core/state_registry.hpp"

namespace parproof::detail {
namespace {

/// Breadth-first search that stays within a region, which holds a solution.
KeyPath shortest_within(const StateRegistry& region, const Space& space, Context& context) {
  const std::size_t words = space.key_words();
  StateRegistry reached(space, context);
  reached.add_roots(space.start());
  KeyPath path;
  std::vector<Word> inside;
  std::vector<std::size_t> parents;
  const auto take = [&](std::size_t first, const EdgeBatch& edges) {
    const auto append = [&](std::size_t index, std::vector<Word>& keys) {
      const Keys key = edges.keys().subspan(index * words, words);
      keys.insert(keys.end(), key.begin(), key.end());
    };
    if (const auto solved = space.find_solved(edges.keys())) {
      path = reached.path_to(first + edges.parent_at(*solved * words));
      append(*solved, path);
      return;
    }
    inside.clear();
    parents.clear();
    region.find(edges.keys(), [&](std::size_t index, std::uint32_t /*number*/) {
      append(index, inside);
      parents.push_back(first + edges.parent_at(index * words));
    });
    reached.add(inside, [&](std::size_t index) { return parents[index]; });
  };
  while (path.empty() && reached.expand_next(Direction::forward, reached.size(), take)) {
  }
  return path;
}

}  // namespace

void shorten_solution(SearchBounds& bounds, std::size_t states) {
  for (int before = SearchBounds::no_solution; bounds.upper_bound() < before;) {
    before = bounds.upper_bound();
    if (before <= bounds.lower_bound()) return;
    StateRegistry region(bounds.space(), bounds.context());
    region.add_roots(bounds.solution().path());
    region.grow(Direction::forward, states);
    KeyPath shorter = shortest_within(region, bounds.space(), bounds.context());
    if (!shorter.empty()) bounds.offer(std::move(shorter));
  }
}

}  // namespace parproof::detail
