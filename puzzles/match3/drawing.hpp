#pragma once

#include "board.hpp"
#include "parproof/picture.hpp"

namespace parproof::match3 {

Picture draw(int size, const Board& board, Mask marked = 0, Mask empty = 0);

}  // namespace parproof::match3
