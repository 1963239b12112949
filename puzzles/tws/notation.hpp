#pragma once

#include "rules.hpp"

namespace parproof::tws {

/// Makes a move by the plain rules. Throws `IllegalMove`.
Step play_move(const Rules& rules, Pieces& pieces, std::string_view text);

/// A row for each set. A piece is its label from 1, then `+` and its twist if it has one.
std::string pieces_text(const Definition& definition, const Pieces& pieces);

/// Each set begins a new row. A lone set that is a square number of slots is drawn as a square.
Picture draw(const Definition& definition, const Pieces& pieces);

}  // namespace parproof::tws
