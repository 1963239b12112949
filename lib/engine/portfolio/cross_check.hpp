#pragma once

#include "parproof/detail/context.hpp"
#include "parproof/detail/space.hpp"
#include "parproof/result.hpp"

namespace parproof::detail {

/// Proves a verdict again by a plain search, which uses only the start, the moves and the kind of
/// each state, and shares no search or store with the engine. Returns false when a limit comes
/// first, or had stopped the verdict's own search. Throws `std::logic_error` if they disagree.
bool cross_check(const Space& space, Context& context, const Verdict& verdict);

}  // namespace parproof::detail
