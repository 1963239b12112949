#pragma once

// The HTML page that the editor exports holds the source as a string of JavaScript.

#include <string>

#include "parproof/text.hpp"

namespace parproof::puzzlescript {

bool is_page(const Text& head);

/// Throws `InputError` for a page with no game in it.
std::string source_in_page(std::string_view page);

}  // namespace parproof::puzzlescript
