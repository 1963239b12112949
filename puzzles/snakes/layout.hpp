#pragma once

#include "parproof/random.hpp"
#include "rules.hpp"

// Random boards. No new jump shares a square with another, or touches the first or last square.

namespace parproof::snakes {

/// Replaces all jumps. Throws `UsageError` if they do not fit.
void lay_out(Rules& rules, int snakes, int ladders, Random& random);

/// Moves one end of a jump or both, if there is room.
void move_jump(Rules& rules, Random& random);

}  // namespace parproof::snakes
