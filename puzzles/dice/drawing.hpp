#pragma once

#include "parproof/picture.hpp"
#include "rules.hpp"

namespace parproof::dice {

Picture draw(const Design& design, const Cells& board);

std::vector<Slide> slides_of(const Design& design, const Cells& board, Swipe swipe);

Briefing brief(const Design& design);

}  // namespace parproof::dice
