#pragma once

#include <vector>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// Of the cheapest move between two states.
template <class P>
MoveCost cost_between(const PuzzleView<P>& view, const typename P::State& from,
                      const typename P::State& to) {
  if constexpr (declares<P, Ability::costed>) {
    MoveCost least{INT_MAX};
    visit_successors(view.puzzle, from, [&](const auto& move, const auto& next) {
      if (next == to) least = std::min(least, view.cost(from, move));
    });
    return least;
  }
  return {};
}

template <class P>
void expand_backward(const PuzzleView<P>& view, StateSpace::Worker& worker, Keys keys,
                     EdgeBatch& edges) {
  using State = typename P::State;
  view.fill(keys, edges, [&](const State& state, const auto& emit) {
    const auto take = [&](const State& previous, const auto&... cost) {
      if constexpr (sizeof...(cost) == 0) {
        emit(previous, [&] { return cost_between(view, previous, state); });
      } else {
        emit(previous, [&] { return counted_cost(view.abilities, MoveCost{cost...}); });
      }
    };
    if constexpr (has_predecessors<P>) {
      view.predecessors(worker, state, take);
    } else {
      view.successors(worker, state, [&](const auto& /*move*/, const State& next) { take(next); });
    }
  });
}

template <class P>
void offer_backward(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (declares<P, Ability::reversible>) {
    if (!view.abilities.has(Ability::reversible)) return;
    BackwardFacet facet;
    facet.goals = [&view] {
      std::vector<Word> keys;
      view.puzzle.goals([&](const typename P::State& goal) { view.append_key(goal, keys); });
      return keys;
    };
    if constexpr (has_predecessors<P> || declares<P, Ability::costed>) {
      if (!view.abilities.has(Ability::undoable) || view.abilities.has(Ability::costed)) {
        facet.expand = [&view](StateSpace::Worker& worker, Keys keys, EdgeBatch& edges) {
          expand_backward(view, worker, keys, edges);
        };
      }
    }
    facets.add(std::move(facet));
  }
}

}  // namespace parproof::detail
