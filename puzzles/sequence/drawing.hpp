#pragma once

#include "parproof/picture.hpp"
#include "rules.hpp"

namespace parproof::sequence {

Picture draw(const Rules& rules, const Pieces& pieces);

}  // namespace parproof::sequence
