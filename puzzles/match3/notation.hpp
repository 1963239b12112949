#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "board.hpp"

namespace parproof::match3 {

constexpr std::string_view empty_cell = "..";

std::optional<Cube> parse_cube(std::string_view text);
std::string cube_text(Cube cube);

/// Throws `UnreadableMove`, or `IllegalMove` for cells that the board does not have.
Action parse_action(int size, std::string_view text);
std::string action_text(Action action);

/// Rows joined by `/`, cells by spaces.
std::string board_text(int size, const Board& board, Mask empty = 0);

}  // namespace parproof::match3
