#include "rules.hpp"

#include <fmt/format.h>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::sequence {

Pieces Rules::goal() const {
  Pieces pieces{};
  for (int piece = 0; piece < piece_count; ++piece) {
    const int row = piece / columns;
    const int along = piece % columns;
    pieces[piece] = square_at(row, row % 2 == 0 ? along : columns - 1 - along);
  }
  return pieces;
}

int Rules::piece_on(const Pieces& pieces, Square square) const {
  for (int piece = 0; piece < piece_count; ++piece) {
    if (pieces[piece] == square) return piece;
  }
  return -1;
}

Pieces Rules::after_step(const Pieces& pieces, Grip grip, int direction) const {
  constexpr std::array places = {"above", "below", "to the left of", "to the right of"};
  if (pieces == goal()) throw IllegalMove("the level is solved, and play ends there");
  const int length = train_length(pieces, grip);
  if (length < minimum) {
    throw IllegalMove(fmt::format("the train is too short: it has {}, and the minimum is {}",
                                  counted(length, "piece"), minimum));
  }
  const auto target = static_cast<Square>(pieces[grip.head] + direction_offsets[direction]);
  if (!exists(target)) {
    throw IllegalMove(
        fmt::format("there is no such square {} piece {}", places[direction], grip.head + 1));
  }
  if (const int other = piece_on(pieces, target); other >= 0) {
    throw IllegalMove(fmt::format("the square is taken: piece {} is {} piece {}", other + 1,
                                  places[direction], grip.head + 1));
  }
  Pieces next = pieces;
  next[grip.head] = target;
  for (int behind = 1; behind < length; ++behind) {
    const int piece = grip.head + (behind * grip.side);
    next[piece] = pieces[piece - grip.side];
  }
  return next;
}

}  // namespace parproof::sequence
