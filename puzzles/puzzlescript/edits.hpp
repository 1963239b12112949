#pragma once

#include <vector>

#include "parproof/adapter.hpp"

namespace parproof::puzzlescript {

/// Each rule line and each object taken away, and each object added where its layer is free.
std::vector<LevelEdit> edits_of(const Text& text, const Level& level);

}  // namespace parproof::puzzlescript
