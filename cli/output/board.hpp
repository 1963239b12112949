#pragma once

#include "output/console.hpp"
#include "parproof/picture.hpp"

namespace parproof::cli {

/// Draws any puzzle's picture, indented. It reads the same without colour.
void draw_board(Console& console, const Picture& picture);

}  // namespace parproof::cli
