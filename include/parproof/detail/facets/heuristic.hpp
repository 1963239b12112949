#pragma once

#include <span>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

template <class P>
void offer_heuristic(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (declares<P, Ability::bounded> || declares<P, Ability::guided>) {
    const auto rate_by = [&view](auto rating) {
      return [&view, rating](StateSpace::Worker& /*worker*/, Keys keys, std::span<int> values) {
        run_fastest([&] {
          for (std::size_t index = 0; index * view.codec.words() < keys.size(); ++index)
            values[index] = rating(view.codec.decode(&keys[index * view.codec.words()]));
        });
      };
    };
    HeuristicFacet facet;
    if constexpr (declares<P, Ability::bounded>) {
      if (view.abilities.has(Ability::bounded))
        facet.lower_bounds =
            rate_by([&view](const auto& state) { return view.puzzle.lower_bound(state); });
    }
    if constexpr (declares<P, Ability::guided>) {
      if (view.abilities.has(Ability::guided))
        facet.estimates =
            rate_by([&view](const auto& state) { return view.puzzle.estimate(state); });
    }
    facets.add(std::move(facet));
  }
  if constexpr (declares<P, Ability::two_ended>) {
    const auto prepare = [&view]() -> EndBoundsFacet::Rate {
      return [&view, bounds_of = view.puzzle.end_bounds(view.start)](
                 Keys keys, std::span<EndBounds> bounds) mutable {
        for (std::size_t index = 0; index < bounds.size(); ++index)
          bounds[index] = bounds_of(view.codec.decode(&keys[index * view.codec.words()]));
      };
    };
    if (view.abilities.has(Ability::two_ended)) facets.add(EndBoundsFacet{{}, prepare});
  }
}

}  // namespace parproof::detail
