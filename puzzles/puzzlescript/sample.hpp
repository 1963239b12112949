#pragma once

#include "game.hpp"

namespace parproof::puzzlescript {

/// A small game of pushing, with a random level and one of a few further rules.
std::string sample_game(Random& random);

/// A source of the game's first level with two cells exchanged, inside its rim if it has an inside.
/// If it is to be symmetric, so are their mirror images.
std::string shuffled_level(const Game& game, bool symmetric, Random& random);

}  // namespace parproof::puzzlescript
