#pragma once

#include <vector>

#include "level_file.hpp"

namespace parproof::kami {

/// Each region taken out, and each in another colour.
std::vector<LevelEdit> edits_of(const Design& design);

}  // namespace parproof::kami
