#pragma once

#include <algorithm>
#include <functional>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// Checks the promises that cannot be seen through keys, at one state.
struct SelfCheckFacet : StateSpace::Facet {
  static constexpr std::string_view name = "self-check";

  /// Says which ability is false and how; empty if none is.
  std::function<std::string_view(Keys key)> fault_at;
};

template <class P>
std::string_view packing_fault(const PuzzleView<P>& view, const typename P::State& state) {
  Key over_ones(view.codec.words(), ~Word{0});
  view.codec.encode(state, over_ones.data());
  if (over_ones != view.key_of(state))
    return "'packed' is false: pack() leaves some bits unwritten";
  if (view.state_at(over_ones) == state) return {};
  return "'packed' is false: unpack() does not give back a state that was packed";
}

template <class P>
std::string_view in_place_fault(const PuzzleView<P>& view, const typename P::State& state) {
  using State = typename P::State;
  using Move = typename P::Move;
  const P& puzzle = view.puzzle;
  std::string_view fault;
  std::vector<State> applied;
  State moving = state;
  puzzle.moves(moving, [&](const Move& last) {
    const auto change = puzzle.apply(moving, last);
    applied.push_back(moving);
    if constexpr (requires { puzzle.bound_after(state, last); }) {
      if (puzzle.bound_after(state, last) != puzzle.lower_bound(moving))
        fault = "'in_place' is false: bound_after() differs from lower_bound() after the move";
    }
    puzzle.moves(moving, [&](const Move& move) {
      if (!puzzle.undoes(last, move)) return;
      State back = moving;
      puzzle.apply(back, move);
      if (!(back == state))
        fault = "'in_place' is false: undoes() names a move that does not lead back";
    });
    puzzle.undo(moving, last, change);
    if (!(moving == state)) fault = "'in_place' is false: undo() does not restore the state";
  });
  puzzle.successors(state, [&](const Move& /*move*/, const State& next) {
    if (std::find(applied.begin(), applied.end(), next) == applied.end())
      fault = "'in_place' is false: moves() and apply() miss one of the successors";
  });
  return fault;
}

template <class P>
void offer_self_check(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (declares<P, Ability::packed> || declares<P, Ability::in_place>) {
    const auto fault_at = [&view](Keys key) {
      std::string_view fault;
      const typename P::State state = view.state_at(key);
      if constexpr (declares<P, Ability::packed>) {
        constexpr int most_tried = 8;
        int tried = 0;
        if (std::ranges::equal(key, view.key_of(view.start)))
          fault = packing_fault(view, view.start);
        visit_successors(view.puzzle, state, [&](const auto& /*move*/, const auto& next) {
          if (fault.empty() && ++tried <= most_tried) fault = packing_fault(view, next);
        });
      }
      if constexpr (declares<P, Ability::in_place>) {
        if (fault.empty() && view.abilities.has(Ability::in_place))
          fault = in_place_fault(view, state);
      }
      return fault;
    };
    facets.add(SelfCheckFacet{{}, fault_at});
  }
}

}  // namespace parproof::detail
