#pragma once

#include "verify/inspector.hpp"

namespace parproof::workflow {

/// For a race that can be finished: finds whether play can also reach a position with no way out.
void check_traps(const LoadedLevel& loaded, const Options& limits, Inspection& inspection);

}  // namespace parproof::workflow
