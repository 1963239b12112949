#pragma once

#include "parproof/picture.hpp"
#include "rules.hpp"

namespace parproof::tiles {

Picture draw(Grid grid, const Cells& board, const Board& homes);

Briefing brief(Grid grid, const Cells& goal, bool heavy);

}  // namespace parproof::tiles
