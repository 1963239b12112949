#pragma once

#include <string>
#include <vector>

#include "parproof/adapter.hpp"
#include "rules.hpp"

namespace parproof::dice {

struct LevelFile {
  Design design;
  int first_line = 0;
  int goal_line = 0;
  std::vector<Note> notes;
  std::vector<Remark> remarks;
};

/// A level under a long title may as well be an example in a document.
Recognition recognise_level(const Text& text);

/// Throws `InputError`.
LevelFile read_level(const Text& text);

/// The five lines of a level, as the game reads them, and an empty help line.
std::string write_level(const Design& design, const Cells& start);

}  // namespace parproof::dice
