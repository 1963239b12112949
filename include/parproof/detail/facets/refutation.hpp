#pragma once

#include <functional>
#include <string>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

struct RefutationFacet : StateSpace::Facet {
  static constexpr std::string_view name = "refutation";

  /// Why the start cannot be solved, if that is plain without a search; else empty.
  std::function<std::string()> reason;
};

template <class P>
void offer_refutation(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (declares<P, Ability::refuting>) {
    if (view.abilities.has(Ability::refuting))
      facets.add(RefutationFacet{{}, [&view] { return view.puzzle.refutation(view.start); }});
  }
}

}  // namespace parproof::detail
