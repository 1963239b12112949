#pragma once

#include <cstdint>
#include <vector>

#include "parproof/detail/state_map.hpp"

namespace parproof::detail {

/// How many states play can reach. After a limit, how many it had reached.
struct Census {
  std::vector<std::uint64_t> per_depth{};
  std::uint64_t transitions = 0;
  std::uint64_t solved_states = 0;
  Limit stopped_by = Limit::none;

  [[nodiscard]] std::uint64_t states() const;
};

Census census_of(const StateMap& map);

/// Keeps no edges, and where moves can be undone only the last layers. Uses all threads, and the
/// context's disk and cluster. It shares its stores with the layered search but not its loop, since
/// it stores lost and solved states, tallies each layer, and looks for no meeting.
Census take_census(const Space& space, Context& context, bool whole);

}  // namespace parproof::detail
