#pragma once

#include <functional>
#include <vector>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// For the Markov chains of lib/engine/analysis/chance.
struct OutcomesFacet : StateSpace::Facet {
  static constexpr std::string_view name = "outcomes";

  /// Appends the key after each way in which a turn can go, and its probability.
  std::function<void(Keys key, std::vector<Word>& next, std::vector<double>& chances)> outcomes;
  std::function<Standing(Keys key)> standing;
};

template <class P>
void offer_outcomes(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (declares<P, Ability::stochastic>) {
    const auto outcomes = [&view](Keys key, std::vector<Word>& next, std::vector<double>& chances) {
      const typename P::State state = view.state_at(key);
      view.puzzle.successors(state,
                             [&](const typename P::Move& move, const typename P::State& after) {
                               view.append_key(after, next);
                               chances.push_back(view.puzzle.probability(state, move));
                             });
    };
    facets.add(OutcomesFacet{
        {}, outcomes, [&view](Keys key) { return view.puzzle.standing(view.state_at(key)); }});
  }
}

}  // namespace parproof::detail
