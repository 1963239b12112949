#include "mover.hpp"

#include <algorithm>

namespace parproof::sokoban {

Mover::Mover(const Board& board, bool free_walking, WorkBudget budget)
    : board_(board),
      free_walking_(free_walking),
      budget_(std::move(budget)),
      marks_(board.size() + 1),
      queue_(board.size() + 1),
      steps_(board.size() + 1),
      regions_(board.size() + 1) {
  marks_[board.wall()] = wall_mark;
}

void Mover::set_boxes(const Boxes& boxes) {
  // One layout takes fewer stamps than this leaves.
  if (stamp_ > UINT32_MAX / 2) {
    std::fill(marks_.begin(), marks_.end() - 1, 0);
    std::ranges::fill(regions_, 0);
    stamp_ = 0;
  }
  for (const Square box : placed_) marks_[box] = 0;
  placed_ = boxes;
  for (const Square box : placed_) marks_[box] = box_mark;
  result_count_ = 0;
  found_.clear();
}

/// Nothing here branches on a square, since that cannot be predicted.
std::span<const Square> Mover::walk_from(Square start) {
  Mark* const marks = marks_.data();
  Square* const queue = queue_.data();
  const Mark stamp = ++stamp_;
  std::size_t size = 1;
  queue[0] = start;
  marks[start] = stamp;
  steps_[start] = 0;
  for (std::size_t index = 0; index < size; ++index) {
    const Square here = queue[index];
    const int steps = steps_[here] + 1;
#pragma GCC unroll 4
    for (int direction = 0; direction < 4; ++direction) {
      const Square there = board_.next(here, direction);
      const bool is_new = marks[there] < stamp;
      marks[there] = std::max(marks[there], stamp);
      steps_[is_new ? there : board_.wall()] = steps;
      queue[size] = there;
      size += is_new ? 1 : 0;
    }
  }
  return {queue, size};
}

void Mover::note_region(const Layout& layout) {
  set_boxes(layout.boxes);
  const std::span<const Square> region = walk_from(layout.pusher);
  if (!free_walking_) return;
  region_stamp_ = stamp_;
  std::array least = {board_.wall(), board_.wall()};
  for (const Square square : region) {
    regions_[square] = region_stamp_;
    least = {std::min(least[0], square), std::min(least[1], std::max(least[0], square))};
  }
  least_ = least;
}

/// False if the free squares beside a box are joined by the corners around it.
bool Mover::may_part_region(Square box) const {
  int sides = 0;
  int joins = 0;
  for (int direction = 0; direction < 4; ++direction) {
    const int turned = (direction + 1) % 4;
    const Square side = board_.next(box, direction);
    sides += is_free(side) ? 1 : 0;
    joins +=
        is_free(side) && is_free(board_.next(box, turned)) && is_free(board_.next(side, turned))
            ? 1
            : 0;
  }
  return sides - joins > 1;
}

/// The marks must show the box in its new place. Most moves leave the region whole, and then only
/// what has been opened is walked through.
Square Mover::anchor_after(Square from, Square to, Square pusher) {
  if (regions_[to] == region_stamp_ && may_part_region(to))
    return std::ranges::min(walk_from(pusher));
  Square least = least_[least_[0] == to ? 1 : 0];
  const Mark stamp = ++stamp_;
  marks_[queue_[0] = from] = stamp;
  for (std::size_t index = 0, size = 1; index < size; ++index) {
    least = std::min(least, queue_[index]);
    for (int direction = 0; direction < 4; ++direction) {
      const Square there = board_.next(queue_[index], direction);
      if (marks_[there] < stamp && regions_[there] != region_stamp_)
        marks_[queue_[size++] = there] = stamp;
    }
  }
  return least;
}

void Mover::add_result(const Layout& layout, Push push, Square to, Square pusher) {
  constexpr std::size_t slow_squares = 2000;
  if (result_count_ == results_.size()) {
    budget_.hold((result_count_ + 1) * 2 *
                 (sizeof(Result) + (layout.boxes.size() * sizeof(Square))));
    results_.emplace_back();
  }
  Result& result = results_[result_count_++];
  result.push = push;
  Boxes& boxes = result.layout.boxes = layout.boxes;
  auto* place = std::ranges::lower_bound(boxes, push.box);
  for (; place + 1 != boxes.end() && place[1] < to; ++place) place[0] = place[1];
  for (; place != boxes.begin() && place[-1] > to; --place) place[0] = place[-1];
  *place = to;
  result.layout.anchor = result.layout.pusher = pusher;
  if (!free_walking_) return;
  if (board_.size() > slow_squares) budget_.check();
  marks_[push.box] = 0;
  marks_[to] = box_mark;
  result.layout.anchor = anchor_after(push.box, to, pusher);
  marks_[to] = 0;
  marks_[push.box] = box_mark;
}

/// A box is frozen if, along both axes, it has a wall or a frozen box on one side, or dead squares
/// on both. While its neighbours are tested it stands for a wall. That is sound: of the boxes so
/// found, whichever moved first would go into a wall, into one of the others, or onto a dead
/// square. So in a solution none of them moves, and if one is off its goal there is no solution, in
/// any metric.
bool Mover::is_frozen(Square box, const Assignment& goals, bool& is_off_goal) {
  if (--freeze_tests_left_ < 0) return false;
  bool has_stray = !board_.is_goal(box);
  const auto is_held = [&](int axis) {
    const Square one = board_.next(box, axis);
    const Square other = board_.next(box, opposite_of(axis));
    return marks_[one] == wall_mark || marks_[other] == wall_mark ||
           (goals.is_dead(one) && goals.is_dead(other)) ||
           (marks_[one] == box_mark && is_frozen(one, goals, has_stray)) ||
           (marks_[other] == box_mark && is_frozen(other, goals, has_stray));
  };
  const Mark before = std::exchange(marks_[box], wall_mark);
  const bool frozen = is_held(0) && is_held(1);
  marks_[box] = before;
  is_off_goal = is_off_goal || (frozen && has_stray);
  return frozen;
}

void Mover::find_pushes(const Layout& layout) {
  note_region(layout);
  for (const Square box : layout.boxes) {
    for (int direction = 0; direction < 4; ++direction) {
      const Square behind = board_.next(box, opposite_of(direction));
      if (is_reached(behind) && is_free(board_.next(box, direction)))
        found_.push_back({box, direction, steps_[behind]});
    }
  }
}

std::span<const Mover::Result> Mover::pushes(const Layout& layout, const Assignment* goals) {
  // A heap of boxes could take exponential time, and to give up is safe.
  constexpr int most_freeze_tests = 64;
  find_pushes(layout);
  for (const Push& push : found_) {
    const Square to = board_.next(push.box, push.direction);
    if (goals != nullptr) {
      if (goals->is_dead(to)) continue;
      bool is_deadlock = false;
      freeze_tests_left_ = most_freeze_tests;
      marks_[push.box] = 0;
      is_frozen(to, *goals, is_deadlock);
      marks_[push.box] = box_mark;
      if (is_deadlock) continue;
    }
    add_result(layout, push, to, push.box);
  }
  return {results_.data(), result_count_};
}

void Mover::find_pulls(const Layout& layout) {
  note_region(layout);
  for (const Square box : layout.boxes) {
    for (int direction = 0; direction < 4; ++direction) {
      const Square to = board_.next(box, direction);
      if (is_reached(to) && is_free(board_.next(to, direction))) found_.push_back({box, direction});
    }
  }
}

void Mover::add_pull(const Layout& layout, Push pull) {
  const Square to = board_.next(pull.box, pull.direction);
  add_result(layout, pull, to, board_.next(to, pull.direction));
}

std::span<const Mover::Result> Mover::pulls(const Layout& layout) {
  find_pulls(layout);
  for (const Push& pull : found_) add_pull(layout, pull);
  return {results_.data(), result_count_};
}

bool Mover::push_at_random(Layout& layout, Random& random) {
  find_pushes(layout);
  if (found_.empty()) return false;
  const Push push = random.pick(found_);
  add_result(layout, push, board_.next(push.box, push.direction), push.box);
  layout = results_.front().layout;
  return true;
}

bool Mover::pull_at_random(Layout& layout, Random& random) {
  find_pulls(layout);
  if (found_.empty()) return false;
  add_pull(layout, random.pick(found_));
  layout = results_.front().layout;
  return true;
}

std::span<const Square> Mover::region(const Layout& layout) {
  set_boxes(layout.boxes);
  return walk_from(layout.pusher);
}

std::string Mover::route(const Layout& layout, Square to) {
  region(layout);
  std::string letters(steps_[to], ' ');
  for (Square here = to; here != layout.pusher;) {
    int back = 0;
    while (!is_reached(board_.next(here, back)) ||
           steps_[board_.next(here, back)] != steps_[here] - 1)
      ++back;
    here = board_.next(here, back);
    letters[steps_[here]] = direction_letters[opposite_of(back)];
  }
  return letters;
}

void Mover::set_anchor(Layout& layout) {
  layout.anchor = free_walking_ ? std::ranges::min(region(layout)) : layout.pusher;
}

}  // namespace parproof::sokoban
