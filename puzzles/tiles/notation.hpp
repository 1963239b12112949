#pragma once

#include <string>
#include <string_view>

#include "parproof/position.hpp"
#include "rules.hpp"

namespace parproof::tiles {

/// Makes a move by the plain rules. Throws `IllegalMove`.
Step play_move(Grid grid, Cells& board, std::string_view text);

std::string board_text(Grid grid, const Cells& board, char between_rows);

}  // namespace parproof::tiles
