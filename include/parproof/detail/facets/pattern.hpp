#pragma once

#include <functional>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"
#include "parproof/pattern.hpp"

namespace parproof::detail {

/// For lib/engine/techniques/pattern.
struct PatternFacet : StateSpace::Facet {
  static constexpr std::string_view name = "pattern";

  std::function<Patterns()> patterns;
};

template <class P>
void offer_pattern(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (declares<P, Ability::abstractable>) {
    if (view.abilities.has(Ability::abstractable))
      facets.add(PatternFacet{{}, [&view] { return view.puzzle.patterns(); }});
  }
}

}  // namespace parproof::detail
