#pragma once

#include <functional>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// For lib/engine/techniques/group. A level that has it has a `CellsFacet` too.
struct GroupFacet : StateSpace::Facet {
  static constexpr std::string_view name = "group";

  std::function<Permutations()> permutations;
  std::function<Key(const Cells&)> key_of;
};

template <class P>
void offer_group(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (declares<P, Ability::permuting>) {
    if (!view.abilities.has(Ability::permuting)) return;
    facets.add(GroupFacet{
        {},
        [&view] { return view.puzzle.permutations(); },
        [&view](const Cells& cells) { return view.key_of(view.puzzle.from_cells(cells)); }});
  }
}

}  // namespace parproof::detail
