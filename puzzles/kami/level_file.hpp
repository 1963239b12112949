#pragma once

#include <string>

#include "design.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::kami {

struct LevelFile {
  Design design;
  int first_line = 1;
  int limit_line = 0;
};

/// By a header such as `kami squares`, even with a slip in it; nothing for a file that has none.
std::optional<Recognition> recognise_level(const Text& head, Game game);

/// Reads a file with a header, as a level of `game`. Throws `InputError`.
LevelFile read_level(const Text& text, Game game);

/// The cell that `top-left`, `centre` or `ROW,COLUMN` names. Throws `InputError`, with `line`, for
/// one that this board lacks.
int find_origin(const Design& design, const toolkit::Setting& origin, int line);

/// A level file for the board with these colours in its cells.
std::string write_level(const Design& design, const Colouring& colours);

}  // namespace parproof::kami
