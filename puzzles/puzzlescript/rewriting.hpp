#pragma once

// What a cell of a rule demands and writes, given the terms on its two sides.

#include "rule_text.hpp"

namespace parproof::puzzlescript {

/// The terms must be concrete: single movements, and properties only within one layer or after `no`
/// and `random`. Nothing if the left side can never match.
std::optional<RuleCell> rewriting_of(const TermCell& cell, bool rewrites, const Game& game,
                                     const Names& names);

/// Whether the cell gives one layer two movements.
bool moves_two_ways(const RuleCell& cell);

/// Those on which the cell puts two objects. PuzzleScript calls that an error, and then does it.
Layers layers_crowded_by(const RuleCell& cell, const Game& game);

}  // namespace parproof::puzzlescript
