#pragma once

#include "rules.hpp"

namespace parproof::dice {

/// The shifts, mirrors and transpositions of the board that keep a level's rules. A cell's role is
/// those of its letters that have force.
///
/// - A mirror keeps every effect: it takes a block of lines, a pair of gears or a ring to another,
///   turning one way or the other, and an edge to an edge. It exchanges opposite bonds.
/// - A transposition needs a square board with one effect. It exchanges the arrows, and the bonds.
/// - A shift moves the edges. That is seen by a fixed cell under `DYNAMIC`, and by a carousel whose
///   lines run the way of the shift, because its cells cross at their ends.
Symmetries symmetries_of(const Design& design, CellLayout layout);

}  // namespace parproof::dice
