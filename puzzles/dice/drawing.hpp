#pragma once

#include "parproof/picture.hpp"
#include "rules.hpp"

namespace parproof::dice {

Picture draw(const Design& design, const Cells& board);

}  // namespace parproof::dice
