#pragma once

#include <functional>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// For outside algorithms and heuristics, and for group theory.
struct CellsFacet : StateSpace::Facet {
  static constexpr std::string_view name = "cells";

  std::function<Cells(Keys key)> cells_of;
};

template <class P>
void offer_cells(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (requires { Cells(view.puzzle.cells(view.start)); }) {
    facets.add(
        CellsFacet{{}, [&view](Keys key) { return Cells(view.puzzle.cells(view.state_at(key))); }});
  }
}

}  // namespace parproof::detail
