#pragma once

#include "parproof/picture.hpp"
#include "rules.hpp"

namespace parproof::snakes {

/// Squares wind upward from the bottom left. Square 0 has no tile, and gives -1.
int tile_of(const Rules& rules, int square);

Picture draw_empty(const Rules& rules);
Picture draw(const Rules& rules, const Tokens& tokens);

Briefing brief(const Rules& rules);

}  // namespace parproof::snakes
