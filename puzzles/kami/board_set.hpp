#pragma once

#include <vector>

#include "design.hpp"
#include "parproof/text.hpp"

// A Flood-It set has no header, and one square board on each line.

namespace parproof::kami {

/// The lines of a Flood-It set that should each hold a board.
std::vector<Line> board_lines(const Text& text);
bool looks_like_board_set(const Text& head);

/// Reads one line of a set. Throws `InputError`.
Design read_board_line(const Line& line);

}  // namespace parproof::kami
