#pragma once

#include <string>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

struct CaveatFacet : StateSpace::Facet {
  static constexpr std::string_view name = "caveat";

  /// What real play has that the state space lacks.
  std::string text;
};

template <class P>
void offer_caveat(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (declares<P, Ability::incomplete>) {
    if (view.abilities.has(Ability::incomplete)) facets.add(CaveatFacet{{}, view.puzzle.caveat()});
  }
}

}  // namespace parproof::detail
