#pragma once

#include <vector>

#include "level_file.hpp"

namespace parproof::dice {

/// Each validator, effect and letter taken away, and each swap of two neighbouring dice.
std::vector<LevelEdit> edits_of(const Design& design);

}  // namespace parproof::dice
