#pragma once

#include "square_set.hpp"

namespace parproof::sequence {

/// Single steps, forward and backward, as the searches make them.
class Steps {
 public:
  explicit Steps(const Rules& rules) : rules_(rules), board_(SquareSet::board_of(rules)) {}

  [[nodiscard]] SquareSet empty_squares(const Pieces& pieces) const {
    return board_.without(pieces, rules_.piece_count);
  }

  /// Calls `visit(grip, length)` for each train that is long enough. A step keeps its train
  /// linked, so these are also the only grips that can have made the last step.
  void for_each_train(const Pieces& pieces, const auto& visit) const {
    for (int first = 0; first < rules_.piece_count;) {
      const int run = rules_.train_length(pieces, {first, 1});
      for (int length = run; length >= rules_.minimum; --length) {
        visit(Grip{first + run - length, 1}, length);
        visit(Grip{first + length - 1, -1}, length);
      }
      first += run;
    }
  }

  /// Calls `emit(direction, next)` for each step of a train.
  static void forward(const Pieces& pieces, const SquareSet& empty, Grip grip, int length,
                      const auto& emit) {
    const Square head = pieces[grip.head];
    if (!empty.touches(head)) return;
    Pieces next = pieces;
    for (int piece = grip.head; --length > 0; piece += grip.side) {
      next[piece + grip.side] = pieces[piece];
    }
    for (int direction = 0; direction < 4; ++direction) {
      next[grip.head] = static_cast<Square>(head + direction_offsets[direction]);
      if (empty.has(next[grip.head])) emit(direction, next);
    }
  }

  /// Calls `emit(previous)` for each position from which a step with this grip leads here. The
  /// train may have been any front part of today's, as long as its tail was not linked to the rest.
  void backward(const Pieces& pieces, const SquareSet& empty, Grip grip, int length,
                const auto& emit) const {
    Pieces previous = pieces;
    for (int moved = 1, tail = grip.head;; ++moved, tail += grip.side) {
      const int follower = tail + grip.side;
      for (int direction = 0; moved >= rules_.minimum && direction < 4; ++direction) {
        previous[tail] = static_cast<Square>(pieces[tail] + direction_offsets[direction]);
        if (!empty.has(previous[tail])) continue;
        if (rules_.has_piece(follower) && adjacent(previous[tail], pieces[follower])) continue;
        emit(previous);
      }
      if (moved == length) return;
      previous[tail] = pieces[follower];
    }
  }

 private:
  Rules rules_;
  SquareSet board_;
};

}  // namespace parproof::sequence
