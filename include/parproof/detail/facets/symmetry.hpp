#pragma once

#include <functional>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// For lib/engine/techniques/symmetry.
struct SymmetryFacet : StateSpace::Facet {
  static constexpr std::string_view name = "symmetry";

  std::function<Symmetries()> symmetries;
};

template <class P>
void offer_symmetry(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (declares<P, Ability::symmetric>) {
    if (view.abilities.has(Ability::symmetric))
      facets.add(SymmetryFacet{{}, [&view] { return view.puzzle.symmetries(); }});
  }
}

}  // namespace parproof::detail
