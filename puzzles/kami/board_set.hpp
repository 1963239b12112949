#pragma once

#include <vector>

#include "design.hpp"
#include "parproof/text.hpp"

// A Flood-It set has no header, and one board on each line: the cells of a square, or a game
// ID of Simon Tatham's Flood.

namespace parproof::kami {

/// The lines of a Flood-It set that should each hold a board.
std::vector<Line> board_lines(const Text& text);
bool looks_like_board_set(const Text& head);

/// Whether the lines are as long as each other, and so could be the rows of one board.
bool could_be_rows(std::span<const Line> lines);
bool is_square_board(const Line& line);

/// Reads lines as the rows of one board. Throws `InputError`.
Design read_board_rows(std::span<const Line> lines);

/// Reads one line of a set. Throws `InputError`.
Design read_board_line(const Line& line);

}  // namespace parproof::kami
