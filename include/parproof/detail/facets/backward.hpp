#pragma once

#include <vector>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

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
    if constexpr (has_predecessors<P>) {
      if (!view.abilities.has(Ability::undoable)) {
        facet.expand = [&view](StateSpace::Worker& worker, Keys keys, EdgeBatch& edges) {
          view.fill(keys, edges, [&](const typename P::State& state, const auto& emit) {
            view.predecessors(worker, state, [&](const typename P::State& previous) {
              emit(previous, [] { return MoveCost{}; });
            });
          });
        };
      }
    }
    facets.add(std::move(facet));
  }
}

}  // namespace parproof::detail
