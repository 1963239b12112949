#pragma once

#include <vector>

#include "parproof/picture.hpp"

namespace parproof::workflow {

/// Whether a mirror or a turn leaves the board as it is. Tiles are told apart by their labels; if
/// those all differ, by their colours; and if those do too, by whether they hold a piece.
bool looks_symmetric(const Picture& picture);

/// Equal for two boards that differ only by a mirror, a turn, or an exchange of colours.
std::vector<int> pattern_of(const Picture& picture);

}  // namespace parproof::workflow
