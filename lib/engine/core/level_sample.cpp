#include "core/level_sample.hpp"

#include <algorithm>
#include <new>

#include "parproof/detail/facets/costly.hpp"
#include "parproof/random.hpp"

namespace parproof::detail {
namespace {

/// Each of the three parts may do this much work, so that all take well under a millisecond.
constexpr std::size_t work_a_part = 256;

/// Of one state's edges, those after so many are left out, and the state counts as not expanded.
constexpr std::size_t most_sampled_edges = 256;

/// Less where expansions are costly.
std::size_t work_for(const Space& space) {
  return space.facet<CostlyFacet>() != nullptr ? work_a_part / 8 : work_a_part;
}

}  // namespace

LevelSample::LevelSample(const Space& space) : space_(space), registry_(space, own_) {
  edges_.wanted.labels = true;
  add(space.start());
  try {
    look_near_start();
    if (space.abilities().has(Ability::undoable) || space.abilities().has(Ability::reversible))
      walk_on();
    if (space.abilities().has(Ability::reversible)) look_near_goals();
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): a smaller sample will do.
  }
  measure();
}

std::vector<std::uint32_t> LevelSample::some_expanded(std::size_t most) const {
  std::vector<std::uint32_t> numbers(std::min(most, expanded_.size()));
  for (std::size_t index = 0; index < numbers.size(); ++index)
    numbers[index] = expanded_[index * expanded_.size() / numbers.size()];
  return numbers;
}

std::vector<std::uint32_t> LevelSample::add(Keys keys) {
  keys = keys.first(std::min(keys.size(), most_sampled_edges * space_.key_words()));
  std::vector<std::uint32_t> numbers(keys.size() / space_.key_words());
  registry_.add(keys, [](std::size_t /*index*/) { return StateRegistry::no_parent; }, numbers);
  std::vector<StateKind> kinds(registry_.size() - states_.size());
  space_.classify(registry_.keys(states_.size(), registry_.size()), kinds);
  for (const StateKind kind : kinds) states_.push_back({kind});
  return numbers;
}

void LevelSample::expand(std::uint32_t number) {
  ++work_;
  if (states_[number].is_expanded || states_[number].kind == StateKind::failure) return;
  space_.expand(Direction::forward, key(number), edges_);
  work_ += edges_.labels().size();
  const std::vector<std::uint32_t> targets = add(edges_.keys());
  State& state = states_[number];
  state.next.clear();
  for (std::size_t index = 0; index < targets.size(); ++index)
    state.next.push_back({targets[index], edges_.labels()[index].cost.first});
  state.is_expanded = targets.size() == edges_.labels().size();
  if (state.is_expanded) expanded_.push_back(number);
}

void LevelSample::look_near_start() {
  for (std::uint32_t number = 0; number < states_.size() && work_ < work_for(space_); ++number) {
    if (states_[number].kind == StateKind::normal) expand(number);
  }
}

void LevelSample::walk_on() {
  if (expanded_.empty()) return;
  Random random(0);
  std::uint32_t number = expanded_.back();
  for (work_ = 0; work_ < work_for(space_) && !states_[number].next.empty();) {
    number = random.pick(states_[number].next).target;
    if (states_[number].kind != StateKind::normal) return;
    expand(number);
  }
}

void LevelSample::look_near_goals() {
  std::vector<std::uint32_t> waiting = add(space_.goals());
  EdgeBatch before;
  work_ = 0;
  for (std::size_t next = 0; next < waiting.size() && work_ < work_for(space_); ++next) {
    expand(waiting[next]);
    space_.expand(Direction::backward, key(waiting[next]), before);
    const std::size_t known = states_.size();
    for (const std::uint32_t number : add(before.keys())) {
      if (number >= known || !states_[number].is_expanded) waiting.push_back(number);
    }
  }
}

void LevelSample::measure() {
  for (State& state : states_) state.enough = state.kind == StateKind::solution ? 0 : no_way;
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t number = states_.size(); number-- > 0;) {
      State& state = states_[number];
      for (const auto [target, cost] : state.next) {
        if (cost < 0 || std::int64_t{states_[target].enough} + cost >= state.enough) continue;
        state.enough = states_[target].enough + cost;
        changed = true;
      }
    }
  }
}

}  // namespace parproof::detail
