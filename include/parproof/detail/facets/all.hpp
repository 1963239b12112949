#pragma once

#include "parproof/detail/facets/backward.hpp"
#include "parproof/detail/facets/caveat.hpp"
#include "parproof/detail/facets/cells.hpp"
#include "parproof/detail/facets/cover.hpp"
#include "parproof/detail/facets/depth_first.hpp"
#include "parproof/detail/facets/group.hpp"
#include "parproof/detail/facets/heuristic.hpp"
#include "parproof/detail/facets/outcomes.hpp"
#include "parproof/detail/facets/pattern.hpp"
#include "parproof/detail/facets/playout.hpp"
#include "parproof/detail/facets/refutation.hpp"
#include "parproof/detail/facets/score.hpp"
#include "parproof/detail/facets/self_check.hpp"
#include "parproof/detail/facets/symmetry.hpp"

namespace parproof::detail {

/// A new technique adds one header to this folder, and its line here.
template <class P>
void offer_facets(const PuzzleView<P>& view, FacetTable& facets) {
  offer_backward(view, facets);
  offer_caveat(view, facets);
  offer_cells(view, facets);
  offer_cover(view, facets);
  offer_depth_first(view, facets);
  offer_group(view, facets);
  offer_heuristic(view, facets);
  offer_outcomes(view, facets);
  offer_pattern(view, facets);
  offer_playout(view, facets);
  offer_refutation(view, facets);
  offer_score(view, facets);
  offer_self_check(view, facets);
  offer_symmetry(view, facets);
}

}  // namespace parproof::detail
