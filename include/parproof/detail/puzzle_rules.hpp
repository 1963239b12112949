#pragma once

// What can be asked of any puzzle outside a search, where speed does not matter.

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "parproof/detail/total_cost.hpp"
#include "parproof/errors.hpp"
#include "parproof/puzzle.hpp"

namespace parproof::detail {

template <class P>
constexpr Abilities declared_abilities() {
  if constexpr (requires { P::abilities; }) {
    return P::abilities;
  } else {
    return {};
  }
}

template <class P, Ability Wanted>
constexpr bool declares = declared_abilities<P>().has(Wanted);

template <class P>
constexpr bool has_predecessors = requires(const P& puzzle, const typename P::State& state) {
  puzzle.predecessors(state, AnyCallback{});
};

template <class P>
constexpr bool is_single_threaded = requires { requires P::single_threaded; };

/// Those that hold for this level.
template <class P>
Abilities abilities_of(const P& puzzle) {
  Abilities abilities = declared_abilities<P>();
  // To overlook an `applicable` that lacks `const` would be to believe abilities that it denies.
  if constexpr (requires(P& changeable) { changeable.applicable(); })
    abilities = abilities & const_cast<P&>(puzzle).applicable();
  if (!abilities.has(Ability::costed)) abilities = abilities.without(Ability::two_costs);
  if (!has_predecessors<P> && !abilities.has(Ability::undoable))
    abilities = abilities.without(Ability::reversible);
  return abilities;
}

template <class P>
bool is_lost(const P& puzzle, Abilities abilities, const typename P::State& state) {
  if constexpr (declares<P, Ability::failing>) {
    if (abilities.has(Ability::failing)) return puzzle.failed(state) && !puzzle.solved(state);
  }
  return false;
}

/// A cost as the level counts it.
inline MoveCost counted_cost(Abilities abilities, MoveCost cost) {
  if (!abilities.has(Ability::costed)) return {};
  if (!abilities.has(Ability::two_costs)) cost.second = 0;
  if ((cost.first | cost.second) < 0) [[unlikely]]
    reject_negative_cost(cost);
  return cost;
}

template <class P>
MoveCost cost_of(const P& puzzle, Abilities abilities, const typename P::State& state,
                 const typename P::Move& move) {
  if constexpr (declares<P, Ability::costed>)
    return counted_cost(abilities, MoveCost{puzzle.cost(state, move)});
  return {};
}

/// One copy of `successors` serves all of its callers.
template <class P>
void visit_successors(
    const P& puzzle, const typename P::State& state,
    const std::function<void(const typename P::Move&, const typename P::State&)>& visit) {
  puzzle.successors(state, [&](const typename P::Move& move, const typename P::State& next) {
    visit(move, next);
  });
}

/// The move of an action, and the state after it. In a scored level an action counts the scored
/// successors that do not lose or, with chance, the choices; those leave the state as it is.
template <class P>
auto take_action(const P& puzzle, const typename P::State& state, std::uint32_t action) {
  using State = typename P::State;
  using Move = typename P::Move;
  std::optional<std::pair<Move, State>> taken;
  const auto take = [&](const Move& move, const State& next) {
    if (action-- == 0) taken.emplace(move, next);
  };
  const Abilities abilities = abilities_of(puzzle);
  if (!abilities.has(Ability::scored)) {
    visit_successors(puzzle, state, take);
  } else if (abilities.has(Ability::chance)) {
    if constexpr (declares<P, Ability::chance>)
      puzzle.choices(state, [&](const Move& move, int /*points*/) { take(move, state); });
  } else if constexpr (declares<P, Ability::scored>) {
    puzzle.scored_successors(state, [&](const Move& move, const State& next, int /*points*/) {
      if (!is_lost(puzzle, abilities, next)) take(move, next);
    });
  }
  if (!taken)
    throw ContractError("the puzzle gives other moves for a state when it is asked again");
  return std::move(*taken);
}

}  // namespace parproof::detail
