#pragma once

#include <array>
#include <cstdint>

#include "rules.hpp"

namespace parproof::tiles {

/// A move is four times the blank's place, plus its direction.
using Move = unsigned;

constexpr Move move_of(int blank, int direction) { return (4 * blank) + direction; }
constexpr int direction_of(Move move) { return static_cast<int>(move % 4); }

/// What a search needs to know about a move, in one cache line.
struct alignas(64) MoveFacts {
  int source = 0;   ///< Where the blank is,
  int target = -1;  ///< and where it goes; -1 off the board.
  /// The moves that can follow without leading straight back.
  FewMoves<Move, 3> onward{};
  /// What the Manhattan distance gains, by the tile that is moved.
  std::array<std::int8_t, most_places> gain{};
};

using MoveTable = std::array<MoveFacts, move_of(most_places, 0)>;

MoveTable move_table(Grid grid, const Board& homes);

}  // namespace parproof::tiles
