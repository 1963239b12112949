#pragma once

#include <optional>

#include "parproof/detail/state_map.hpp"

namespace parproof::detail {

/// Maps the states on solutions that cost at most `slack` more than the proved optimum, and all
/// moves between them. Their distances to the goal are the true ones. With no optimum the map holds
/// the start alone. Throws `Stopped` if a limit comes before the states are known.
StateMap map_near_solutions(const Space& space, Context& context, std::optional<int> optimum,
                            int slack);

}  // namespace parproof::detail
