#pragma once

#include <string>

#include "parproof/adapter.hpp"
#include "rules.hpp"

namespace parproof::snakes {

bool has_board_header(const Text& text);

/// The rule set comes first, then the file's options, then those of the settings.
Design read_level(const Text& text, const Settings& settings);

std::string write_level(const Design& design);
std::string describe(const Rules& rules);

}  // namespace parproof::snakes
