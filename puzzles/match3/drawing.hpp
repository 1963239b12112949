#pragma once

#include "board.hpp"
#include "level_file.hpp"
#include "parproof/picture.hpp"

namespace parproof::match3 {

Picture draw(int size, const Board& board, Mask marked = 0, Mask empty = 0);

Briefing brief(const Design& design);

}  // namespace parproof::match3
