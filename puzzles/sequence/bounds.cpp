#include "bounds.hpp"

#include <algorithm>

namespace parproof::sequence {
namespace {

/// Stands for any longer way, and for none.
constexpr int far_away = 64;

/// The steps that bring a head next to a square, up to `most`. The train's own squares open as its
/// tail leaves them.
int steps_beside(const Pieces& pieces, SquareSet open, Grip grip, int length, Square target,
                 int most) {
  SquareSet reached;
  reached.add(pieces[grip.head]);
  for (int steps = 0; steps < most; ++steps) {
    if (reached.touches(target)) return steps;
    if (!reached.spread(open) && steps >= length) break;
    if (steps < length) open.add(pieces[grip.head + ((length - 1 - steps) * grip.side)]);
  }
  return most;
}

}  // namespace

GoalDistance::GoalDistance(const Rules& rules)
    : rules_(rules), board_(SquareSet::board_of(rules)), goal_(rules.goal()) {
  owners_.fill(-1);
  for (int piece = 0; piece < rules.piece_count; ++piece) owners_[goal_[piece]] = piece;
}

int GoalDistance::lower_bound(const Pieces& pieces) const {
  int farthest = 0;
  int gaps = 0;
  for (int piece = 0; piece < rules_.piece_count; ++piece) {
    farthest = std::max(farthest, distance(pieces[piece], goal_[piece]));
    if (piece > 0 && !adjacent(pieces[piece - 1], pieces[piece])) ++gaps;
  }
  return std::max(farthest, (gaps + 1) / 2);
}

int GoalDistance::estimate(const Pieces& pieces) const {
  const int count = rules_.piece_count;
  const SquareSet empty = board_.without(pieces, count);
  int runs = 0;
  int nearest = far_away;
  const auto approach = [&](Grip grip, int length) {
    const int next = grip.head - grip.side;
    if (length < rules_.minimum || !rules_.has_piece(next)) return;
    if (distance(pieces[grip.head], pieces[next]) > nearest) return;
    nearest = steps_beside(pieces, empty, grip, length, pieces[next], nearest);
  };
  for (int first = 0; first < count; ++runs) {
    const int length = rules_.train_length(pieces, {first, 1});
    approach({first, 1}, length);
    approach({first + length - 1, -1}, length);
    first += length;
  }
  if (runs > 1) return (2 * count) + (runs * far_away) + nearest;
  return std::min(steps_to_park(pieces, empty, 1), steps_to_park(pieces, empty, -1));
}

/// For a train of all the pieces. Its head must enter where its tail will end, and pass over every
/// square of the goal after the body has left that square.
int GoalDistance::steps_to_park(const Pieces& pieces, const SquareSet& empty, int side) const {
  const int count = rules_.piece_count;
  const Grip grip{side > 0 ? 0 : count - 1, side};
  // How many steps before the end of the drive the head is on this square; -1 if never.
  const auto steps_left_on = [&](Square square) {
    return owners_[square] < 0 ? -1 : std::abs(owners_[square] - grip.head);
  };
  const int left = steps_left_on(pieces[grip.head]);
  bool clear = left >= 0;
  int least = count;
  for (int behind = 1; behind < count; ++behind) {
    const int left_there = steps_left_on(pieces[grip.head + (behind * side)]);
    const int needed = left_there < 0 ? 0 : left_there + count - behind + 1;
    least = std::max(least, needed);
    clear = clear && (left + behind < count ? left_there == left + behind : needed <= left);
  }
  if (clear) return left;
  const Square entry = goal_[count - 1 - grip.head];
  return std::max(least, count + steps_beside(pieces, empty, grip, count, entry, far_away));
}

}  // namespace parproof::sequence
