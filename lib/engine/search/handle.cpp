

#include <array>
#include <stdexcept>

#include "core/search_bounds.hpp"
#include "parproof/errors.hpp"
#include "parproof/search.hpp"

namespace parproof {

const Options& Search::options() const { return bounds_.context().options(); }
Abilities Search::abilities() const { return bounds_.space().abilities(); }
std::vector<Word> Search::start() const { return bounds_.space().start(); }
std::vector<Word> Search::goals() const {
  if (abilities().has(Ability::reversible)) return bounds_.space().goals();
  throw ContractError("an algorithm asked for goals, but the level is not reversible");
}

bool Search::solved(StateKey state) const { return bounds_.space().find_solved(state).has_value(); }
Cells Search::cells(StateKey state) const { return bounds_.cells_of(state); }

int Search::lower_bound(StateKey state) const {
  std::array<int, 1> bound{};
  bounds_.lower_bounds(state, bound);
  return bound[0];
}

void Search::successors(StateKey state, Neighbours& neighbours) const {
  expand(true, state, neighbours);
}
void Search::predecessors(StateKey state, Neighbours& neighbours) const {
  expand(false, state, neighbours);
}

void Search::expand(bool forward, StateKey state, Neighbours& neighbours) const {
  bounds_.context().claim(1);
  neighbours.width_ = state.size();
  neighbours.batch_.wanted.labels = bounds_.space().has_costs();
  bounds_.space().expand(forward ? detail::Direction::forward : detail::Direction::backward, state,
                         neighbours.batch_);
  bounds_.context().count_generated(neighbours.size());
}

void Search::offer(std::vector<Word> path) { bounds_.offer(std::move(path)); }

void Search::prove_at_least(int moves) { bounds_.raise_lower_bound(moves, bounds_.assumptions()); }

void Search::prove_at_least(MoveCost cost) {
  bounds_.raise_lower_total(detail::sum_of(0, cost), bounds_.assumptions());
}

void Search::prove_unsolvable(std::string reason) {
  bounds_.refute(reason.empty() ? "the algorithm has ruled out every solution" : std::move(reason),
                 bounds_.assumptions());
}

void Search::count(const std::string& name, std::uint64_t amount) { bounds_.count(name, amount); }

const NamedHeuristic* Extensions::heuristic(std::string_view name) const {
  const auto found = std::ranges::find(heuristics, name, &NamedHeuristic::name);
  return found == heuristics.end() ? nullptr : &*found;
}

}  // namespace parproof
