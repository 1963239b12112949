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
  const detail::Bridge<P> space(puzzle, puzzle.start(), context);
  const detail::Finding finding = detail::search(space, context);
  Result<typename P::Move> result{finding.verdict, {}};
  if constexpr (detail::declares<P, Ability::scored>) {
    take_ranking(finding, options, [&](const auto& line) { return space.moves_of(line); }, result);
  }
  if (!finding.trail.empty()) result.moves = space.moves_along(finding.trail);
  return result;
}

}  // namespace parproof
