#include "search/shorten.hpp"

#include "search/key_forest.hpp"

namespace parproof::detail {
namespace {

/// Breadth-first search that stays within a region, which holds a solution.
Trail shortest_within(const KeyForest& region, const Space& space, Context& context) {
  const std::size_t words = space.key_words();
  KeyForest reached(space, context);
  reached.add_roots(space.start());
  Batch batch;
  std::vector<Word> inside;
  std::vector<std::size_t> parents;
  for (std::size_t next = 0; next < reached.size();) {
    const std::size_t count = reached.expand(Direction::forward, next, reached.size(), batch);
    const auto key_at = [&](std::size_t index) {
      return batch.keys().subspan(index * words, words);
    };
    if (const auto solved = space.find_solved(batch.keys())) {
      Trail trail = reached.trail_to(next + batch.parent_at(*solved * words));
      trail.insert(trail.end(), key_at(*solved).begin(), key_at(*solved).end());
      return trail;
    }
    inside.clear();
    parents.clear();
    region.find(batch.keys(), [&](std::size_t index, std::uint32_t /*number*/) {
      inside.insert(inside.end(), key_at(index).begin(), key_at(index).end());
      parents.push_back(next + batch.parent_at(index * words));
    });
    reached.add(inside, [&](std::size_t index) { return parents[index]; });
    next += count;
  }
  return {};
}

}  // namespace

void shorten_solution(Proof& proof, std::size_t states) {
  for (int before = Proof::no_solution; proof.upper_bound() < before;) {
    before = proof.upper_bound();
    if (before <= proof.lower_bound()) return;
    KeyForest region(proof.space(), proof.context());
    region.add_roots(proof.solution());
    region.grow(Direction::forward, states);
    Trail shorter = shortest_within(region, proof.space(), proof.context());
    if (!shorter.empty()) proof.offer(std::move(shorter));
  }
}

}  // namespace parproof::detail
