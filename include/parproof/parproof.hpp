#pragma once

// The whole library, and `solve` for a puzzle of your own.

#include "parproof/adapter.hpp"
#include "parproof/detail/interned_codec.hpp"
#include "parproof/detail/search.hpp"
#include "parproof/make_position.hpp"
#include "parproof/solve.hpp"

namespace parproof {

/// The best solution from `puzzle.start()`, replayed through `successors`.
/// A limit gives a weaker result, not an exception. Throws `UsageError` for a bad algorithm.
template <Puzzle P>
Result<typename P::Move> solve(const P& puzzle, const Options& options = {}) {
  detail::Context context(options);
  const detail::Space space(detail::bridge_to(puzzle, context), context);
  return detail::with_moves<typename P::Move>(
      detail::search(space, context), [&](std::span<const detail::Action> actions) {
        std::vector<typename P::Move> moves;
        typename P::State state = puzzle.start();
        for (const detail::Action action : actions) {
          auto [move, next] = detail::take_action(puzzle, state, action);
          moves.push_back(std::move(move));
          state = std::move(next);
        }
        if (!moves.empty() && !space.abilities().has(Ability::scored) && !puzzle.solved(state))
          throw ContractError("a solution fails when it is replayed from the start");
        return moves;
      });
}

}  // namespace parproof
