#pragma once

#include "parproof/picture.hpp"
#include "rules.hpp"

namespace parproof::tiles {

Picture draw(Grid grid, const Cells& board, const Board& homes);

}  // namespace parproof::tiles
