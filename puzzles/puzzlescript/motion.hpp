#pragma once

// Movements, from the key that gives them to the steps that spend them.

#include "board.hpp"

namespace parproof::puzzlescript {

void push_player(const Stage& stage, Board& board, Movement key);

/// Moves what can move, and drops all movements. Returns false if a rigid group has failed; it is
/// then banned.
bool resolve_movements(const Stage& stage, Board& board);

void drop_movements(const Stage& stage, Board& board);

}  // namespace parproof::puzzlescript
