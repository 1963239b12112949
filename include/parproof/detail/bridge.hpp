#pragma once

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "parproof/detail/facets/all.hpp"
#include "parproof/detail/puzzle_view.hpp"
#include "parproof/state_space.hpp"

namespace parproof::detail {

/// Writes `StateSpace` for any puzzle, with the puzzle's moves inlined in each batch's loop.
template <Puzzle P>
class Bridge final : public StateSpace {
 public:
  using State = typename P::State;
  using Move = typename P::Move;

  /// The puzzle and the context must outlive the bridge.
  Bridge(const P& puzzle, State start, Context& context)
      : view_(puzzle, std::move(start), context) {
    offer_facets(view_, facets_);
  }

  [[nodiscard]] const PuzzleView<P>& view() const { return view_; }

  [[nodiscard]] Traits traits() const override {
    Traits traits{view_.codec.words(), view_.abilities, is_single_threaded<P>};
    if constexpr (declares<P, Ability::compound>) traits.least_cost = !view_.puzzle.counts_moves();
    return traits;
  }

  [[nodiscard]] Key start() const override { return view_.key_of(view_.start); }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(WorkBudget budget) const override {
    return view_.make_worker(std::move(budget));
  }

  void expand(Worker& worker, Keys keys, EdgeBatch& edges) const override {
    view_.fill(keys, edges, [&](const State& state, const auto& emit) {
      const auto take = [&](const Move& move, const State& next) {
        emit(next, [&] { return view_.cost(state, move); });
      };
      if constexpr (declares<P, Ability::deadlocks>) {
        if (!edges.wanted.deadlocks && view_.abilities.has(Ability::deadlocks)) {
          view_.puzzle.live_successors(state, static_cast<ScratchWorker<P>&>(worker).scratch, take);
          return;
        }
      }
      view_.successors(worker, state, take);
    });
  }

  void classify(Worker& /*worker*/, Keys keys, std::span<StateKind> kinds) const override {
    const std::size_t words = view_.codec.words();
    for (std::size_t index = 0; index * words < keys.size(); ++index) {
      const State& state = view_.codec.decode(&keys[index * words]);
      kinds[index] = view_.puzzle.solved(state) ? StateKind::solution
                     : view_.failed(state)      ? StateKind::failure
                                                : StateKind::normal;
    }
  }

  [[nodiscard]] const Facet* facet(std::string_view name) const override {
    return facets_.find(name);
  }

 private:
  PuzzleView<P> view_;
  FacetTable facets_;
};

/// The state space of a puzzle, which must outlive it.
template <Puzzle P>
std::shared_ptr<const Bridge<P>> bridge_to(const P& puzzle, Context& context) {
  return std::make_shared<const Bridge<P>>(puzzle, puzzle.start(), context);
}

}  // namespace parproof::detail
