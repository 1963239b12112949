#pragma once

#include "rules.hpp"

namespace parproof::tws {

/// Makes a move by the plain rules. Throws `IllegalMove`.
Step play_move(const Rules& rules, Pieces& pieces, std::string_view text);

/// Its label from 1, then `+` and its twist if it has one.
std::string piece_text(Piece piece);

/// A row for each set.
std::string pieces_text(const Definition& definition, const Pieces& pieces);

/// A scramble's moves played backward, which may not all be allowed; or none.
std::vector<std::string> undoing(const Rules& rules, std::span<const std::string_view> scramble);

}  // namespace parproof::tws
