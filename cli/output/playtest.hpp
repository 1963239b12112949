#pragma once

#include "output/console.hpp"
#include "parproof/odds.hpp"

namespace parproof::cli {

/// Tables of scores and of chances, with a column for each policy.
void print_playtest(Console& console, const Playtest& playtest);

}  // namespace parproof::cli
