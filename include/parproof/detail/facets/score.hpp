#pragma once

#include <algorithm>
#include <climits>
#include <functional>
#include <vector>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// For lib/engine/search/score: the moves of a scored level with their points, less those that
/// lose.
struct ScoreFacet : StateSpace::Facet {
  static constexpr std::string_view name = "score";

  std::function<int(Keys key)> moves_left{};
  /// Replaces `batch` and `points` by the successors of one state, in the puzzle's order.
  std::function<void(Keys key, EdgeBatch& batch, std::vector<int>& points)> expand{};
  /// The most points of one move, or 0 without a move. Nearly all of a search's work is here.
  std::function<int(Keys key)> best_points{};
};

/// Returns how many successors there were.
template <bool MayLose, class P>
std::uint64_t visit_scored(const PuzzleView<P>& view, Keys key, const auto& visit) {
  std::uint64_t count = 0;
  view.puzzle.scored_successors(
      view.codec.decode(key.data()),
      [&](const typename P::Move& /*move*/, const typename P::State& next, int points) {
        if (MayLose && view.failed(next)) return;
        visit(next, points);
        ++count;
      });
  view.context.count_generated(count);
  return count;
}

/// Where nothing looks at the successors, the compiler need not make them.
template <class P>
int best_points_of(const PuzzleView<P>& view, Keys key) {
  return run_fastest([&] {
    int best = INT_MIN;
    const auto keep_best = [&](const auto& /*next*/, int gained) { best = std::max(best, gained); };
    return visit_scored<false>(view, key, keep_best) == 0 ? 0 : best;
  });
}

template <class P>
void offer_score(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (declares<P, Ability::scored>) {
    ScoreFacet facet;
    facet.moves_left = [&view](Keys key) { return view.puzzle.moves_left(view.state_at(key)); };
    facet.expand = [&view](Keys key, EdgeBatch& batch, std::vector<int>& points) {
      EdgeBatch::Writer writer(batch, view.codec.words());
      points.clear();
      visit_scored<true>(view, key, [&](const typename P::State& next, int gained) {
        view.codec.encode(next, writer.append());
        points.push_back(gained);
      });
      writer.end_parent();
    };
    facet.best_points = [&view](Keys key) {
      int best = INT_MIN;
      const auto keep_best = [&](const auto& /*next*/, int gained) {
        best = std::max(best, gained);
      };
      if (view.abilities.has(Ability::failing))
        return visit_scored<true>(view, key, keep_best) == 0 ? 0 : best;
      return best_points_of(view, key);
    };
    facets.add(std::move(facet));
  }
}

}  // namespace parproof::detail
