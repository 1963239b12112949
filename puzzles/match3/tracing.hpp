#pragma once

#include "rules.hpp"

namespace parproof::match3 {

/// Makes a move and tells each of its rounds. Throws `IllegalMove` for an endless cascade.
Trace play_traced(const Rules& rules, Layout& layout, Action action);

}  // namespace parproof::match3
