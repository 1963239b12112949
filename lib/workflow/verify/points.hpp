#pragma once

#include <vector>

#include "verify/inspector.hpp"

namespace parproof::workflow {

/// `check_pars` for a level whose aim is a score. Sampling proves nothing unreachable, so under
/// chance a score or a target that no simulated game reached is undecided.
void check_points(const Outcome& outcome, const std::vector<Listing>& listings,
                  Inspection& inspection);

}  // namespace parproof::workflow
