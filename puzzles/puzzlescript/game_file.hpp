#pragma once

#include "game.hpp"

namespace parproof::puzzlescript {

/// Reads a source, or the page that was exported from one. Throws `InputError`.
Game read_game(const Text& text);

}  // namespace parproof::puzzlescript
