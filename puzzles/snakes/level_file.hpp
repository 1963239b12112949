#pragma once

#include <string>

#include "parproof/adapter.hpp"
#include "rules.hpp"

namespace parproof::snakes {

Recognition recognise_level(const Text& head);

/// The rule set comes first, then the file's options, then those of the settings.
Design read_level(const Text& text, const Settings& settings);

std::string write_level(const Design& design);
std::string describe(const Rules& rules);

}  // namespace parproof::snakes
