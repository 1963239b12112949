#pragma once

#include <string>

#include "parproof/adapter.hpp"
#include "rules.hpp"

namespace parproof::sequence {

Recognition recognise_level(const Text& head);

/// The options of `settings` override the file. Throws `InputError`, or `UsageError` for an option.
Design read_level(const Text& text, const Settings& settings);

/// Pieces on the perimeter are written there, although no level may start like that.
std::string write_level(const Rules& rules, const Pieces& pieces);

}  // namespace parproof::sequence
