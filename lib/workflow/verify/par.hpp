#pragma once

#include <vector>

#include "verify/inspector.hpp"

namespace parproof::workflow {

/// What is wrong with a pack's line whatever its level's optimum is. A level that cannot be read
/// has no objective, and its scores may then rise or fall.
void check_entry(const Listing& listing, std::optional<Objective> objective,
                 Inspection& inspection);

/// Holds the perfect scores of a level's packs, and its own move limit, against its result.
/// Also says what is undecided.
void check_pars(const Outcome& outcome, const std::vector<Listing>& listings,
                Inspection& inspection);

}  // namespace parproof::workflow
