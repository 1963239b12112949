#pragma once

#include <functional>

#include "parproof/cover.hpp"
#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// For lib/engine/techniques/cover.
struct CoverFacet : StateSpace::Facet {
  static constexpr std::string_view name = "cover";

  std::function<Covers()> covers;
};

template <class P>
void offer_cover(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (declares<P, Ability::covering>) {
    if (view.abilities.has(Ability::covering))
      facets.add(CoverFacet{{}, [&view] { return view.puzzle.covers(view.start); }});
  }
}

}  // namespace parproof::detail
