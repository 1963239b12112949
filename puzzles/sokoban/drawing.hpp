#pragma once

#include "board.hpp"
#include "parproof/picture.hpp"

namespace parproof::sokoban {

Picture draw(const Board& board, const Layout& layout);

Briefing brief();

}  // namespace parproof::sokoban
