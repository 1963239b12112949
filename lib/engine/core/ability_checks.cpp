#include "core/ability_checks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "parproof/detail/facets/costly.hpp"
#include "parproof/detail/facets/self_check.hpp"
#include "parproof/errors.hpp"

namespace parproof::detail {
namespace {

bool has_edge(const LevelSample::State& from, std::uint32_t to) {
  return std::ranges::find(from.next, to, &LevelSample::Edge::target) != from.next.end();
}

/// For each state of the sample, whether it is one of the keys.
std::vector<bool> states_among(Keys keys, const LevelSample& sample) {
  std::vector<bool> listed(sample.states().size());
  for (const std::size_t words = sample.key(0).size(); !keys.empty(); keys = keys.subspan(words)) {
    if (const auto number = sample.number_of(keys.first(words))) listed[*number] = true;
  }
  return listed;
}

void check_undoable(const Space& space, const LevelSample& sample) {
  const auto& states = sample.states();
  for (const std::uint32_t from : sample.some_expanded(SIZE_MAX)) {
    for (const auto [to, cost] : states[from].next) {
      if (!states[to].is_expanded || has_edge(states[to], from)) continue;
      throw ContractError(
          fmt::format("the puzzle's ability 'undoable' is false: a move leads from {} to {}, and "
                      "none leads back",
                      space.describe(sample.key(from)), space.describe(sample.key(to))));
    }
  }
}

void check_goals(const Space& space, const LevelSample& sample) {
  const std::vector<bool> listed = states_among(space.goals(), sample);
  for (std::size_t number = 0; number < listed.size(); ++number) {
    if (listed[number] == (sample.states()[number].kind == StateKind::solution)) continue;
    throw ContractError(
        fmt::format("the puzzle's ability 'reversible' is false: goals() {} {}, which is {}",
                    listed[number] ? "gives" : "leaves out", space.describe(sample.key(number)),
                    listed[number] ? "not solved" : "solved"));
  }
}

/// Moves out of solved states make no difference to a search, so they may be listed or not.
void check_predecessors(const Space& space, const LevelSample& sample) {
  const auto& states = sample.states();
  std::vector<std::uint32_t> sources = sample.some_expanded(SIZE_MAX);
  std::erase_if(sources,
                [&](std::uint32_t from) { return states[from].kind != StateKind::normal; });
  EdgeBatch before;
  for (const std::uint32_t to : sample.some_expanded(SIZE_MAX)) {
    space.expand(Direction::backward, sample.key(to), before);
    const std::vector<bool> listed = states_among(before.keys(), sample);
    for (const std::uint32_t from : sources) {
      const bool is_listed = listed[from];
      if (from == to || is_listed == has_edge(states[from], to)) continue;
      throw ContractError(
          fmt::format("the puzzle's ability 'reversible' is false: predecessors() of {} {} {}, "
                      "from which {} move "
                      "leads there",
                      space.describe(sample.key(to)), is_listed ? "gives" : "leaves out",
                      space.describe(sample.key(from)), is_listed ? "no" : "a"));
    }
  }
}

void check_heuristic(const SearchBounds& bounds, Keys key, int enough) {
  int bound = 0;
  bounds.lower_bounds(key, {&bound, 1});
  if (bound <= enough) return;
  const std::string_view own = bounds.space().facet<CostlyFacet>() != nullptr
                                   ? "the rules' bound"
                                   : "the puzzle's ability 'bounded' is false; lower_bound()";
  throw ContractError(
      fmt::format("{} overestimates: it gives {} for {}, where {} is enough",
                  bounds.has_outside_bound() ? "the heuristic" : own,
                  bound == SearchBounds::dead_end ? "a dead end" : std::to_string(bound),
                  bounds.space().describe(key), enough));
}

}  // namespace

void check_moves(const Space& space, const LevelSample& sample) {
  if (const auto* self = space.facet<SelfCheckFacet>()) {
    constexpr std::size_t most_states = 8;
    for (const std::uint32_t number : sample.some_expanded(most_states)) {
      if (const std::string_view fault = self->fault_at(sample.key(number)); !fault.empty())
        throw ContractError(fmt::format("the puzzle's ability {}, near {}", fault,
                                        space.describe(sample.key(number))));
    }
  }
  const bool undoable = space.abilities().has(Ability::undoable);
  if (undoable) check_undoable(space, sample);
  if (!space.abilities().has(Ability::reversible)) return;
  check_goals(space, sample);
  if (!undoable) check_predecessors(space, sample);
}

void check_against_known_ways(const SearchBounds& bounds) {
  const LevelSample& sample = bounds.sample();
  if (!bounds.assumptions().empty()) {
    for (std::size_t number = 0; number < sample.states().size(); ++number) {
      const int enough = sample.states()[number].enough;
      if (enough != LevelSample::no_way) check_heuristic(bounds, sample.key(number), enough);
    }
    const std::size_t words = bounds.space().key_words();
    const bool is_relied_on = bounds.basis().contains(*bounds.assumptions().begin());
    for (std::size_t step = 0;
         is_relied_on && bounds.has_solution() && step < bounds.solution().costs().size(); ++step) {
      check_heuristic(bounds, Keys(bounds.solution().path()).subspan(step * words, words),
                      bounds.upper_bound() - first_of(bounds.solution().costs()[step]));
    }
  }
  const int enough = std::min(sample.states()[0].enough, bounds.upper_bound());
  if (enough == LevelSample::no_way || (!bounds.is_refuted() && bounds.lower_bound() <= enough &&
                                        bounds.lower_total() <= bounds.upper_total()))
    return;
  throw ContractError(
      fmt::format("the level can be solved in {}, which contradicts a proof that rests on [{}]; "
                  "one of those is false",
                  enough, fmt::join(bounds.basis(), ", ")));
}

}  // namespace parproof::detail
