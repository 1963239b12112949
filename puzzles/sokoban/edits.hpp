#pragma once

#include <vector>

#include "level_file.hpp"

namespace parproof::sokoban {

/// Each box taken away with each goal, each inner wall taken away, and each wall added.
std::vector<LevelEdit> edits_of(const Entry& entry);

}  // namespace parproof::sokoban
