#pragma once

#include <functional>
#include <memory>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/ida_iteration.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// IDA*'s inner loop, with the puzzle's moves inlined. Without it, IDA* goes through batches.
struct DepthFirstFacet : StateSpace::Facet {
  static constexpr std::string_view name = "depth-first";

  /// For one thread. The table may be null.
  std::function<std::unique_ptr<IdaIteration>(Context&, TranspositionTable*, bool pruning)> make;
};

template <class P>
void offer_depth_first(const PuzzleView<P>& view, FacetTable& facets) {
  facets.add(
      DepthFirstFacet{{}, [&view](Context& context, TranspositionTable* table, bool pruning) {
                        return std::unique_ptr<IdaIteration>(
                            new PuzzleIdaIteration<P>(view, context, table, pruning));
                      }});
}

}  // namespace parproof::detail
