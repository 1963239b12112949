#pragma once

#include "audit/audit.hpp"
#include "output/console.hpp"

namespace parproof::cli {

/// What an edit comes to, as in `4 moves (-2)`.
std::string effect_text(const workflow::EditEffect& effect);

/// All that follows a level's heading and verdict.
void print_audit(Console& console, const workflow::Audit& audit, bool has_goal, bool verbose);

}  // namespace parproof::cli
