#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "parproof/errors.hpp"
#include "parproof/search.hpp"
#include "search/proof.hpp"

namespace parproof {

const Options& Search::options() const { return proof_.context().options(); }
Abilities Search::abilities() const { return proof_.space().abilities(); }
std::vector<Word> Search::start() const { return proof_.space().start(); }
std::vector<Word> Search::goals() const { return proof_.space().goals(); }
bool Search::solved(StateKey state) const { return proof_.space().find_solved(state).has_value(); }
Cells Search::cells(StateKey state) const { return proof_.cells_of(state); }

int Search::lower_bound(StateKey state) const {
  std::array<int, 1> bound{};
  proof_.lower_bounds(state, bound);
  return bound[0];
}

void Search::successors(StateKey state, Neighbours& neighbours) const {
  expand(true, state, neighbours);
}
void Search::predecessors(StateKey state, Neighbours& neighbours) const {
  expand(false, state, neighbours);
}

void Search::expand(bool forward, StateKey state, Neighbours& neighbours) const {
  proof_.context().claim(1);
  neighbours.width_ = state.size();
  proof_.space().expand(forward ? detail::Direction::forward : detail::Direction::backward, state,
                        neighbours.batch_);
  proof_.context().count_generated(neighbours.size());
}

void Search::offer(std::vector<Word> path) {
  if (path.empty() || path.size() % proof_.space().key_words() != 0) {
    throw std::logic_error("an algorithm offered a path that is not a whole number of keys");
  }
  proof_.offer(std::move(path));
}

void Search::prove_at_least(int moves) { proof_.raise_lower_bound(moves); }

void Search::prove_unsolvable(std::string reason) {
  proof_.refute(reason.empty() ? "the algorithm has ruled out every solution" : std::move(reason));
}

void Search::count(const std::string& name, std::uint64_t amount) { proof_.count(name, amount); }

const NamedHeuristic* Extensions::heuristic(std::string_view name) const {
  const auto found = std::ranges::find(heuristics, name, &NamedHeuristic::name);
  return found == heuristics.end() ? nullptr : &*found;
}

}  // namespace parproof
