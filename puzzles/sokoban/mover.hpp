#pragma once

#include <span>
#include <string>
#include <vector>

#include "assignment.hpp"
#include "parproof/random.hpp"
#include "parproof/work_budget.hpp"

namespace parproof::sokoban {

/// A walk and the push that ends it.
struct Push {
  Square box = 0;
  int direction = 0;
  /// The steps before the push.
  int walk = 0;
};

/// Finds the pushes and pulls of a layout, in the order of its boxes. It is one thread's scratch.
class Mover {
 public:
  struct Result {
    Push push;
    Layout layout;
  };

  /// With `free_walking`, layouts that differ only by a walk have one anchor.
  Mover(const Board& board, bool free_walking, WorkBudget budget = {});

  /// With `goals`, it leaves out the pushes that put a box on a dead square or freeze one off its
  /// goal. The results last until the next call.
  std::span<const Result> pushes(const Layout& layout, const Assignment* goals = nullptr);

  /// The layouts one push before, where walking is free.
  std::span<const Result> pulls(const Layout& layout);

  /// These return false where there is none.
  bool push_at_random(Layout& layout, Random& random);
  bool pull_at_random(Layout& layout, Random& random);

  /// The squares that the pusher can walk to, nearest first.
  std::span<const Square> region(const Layout& layout);

  /// The letters of a shortest walk to a square of that region.
  std::string route(const Layout& layout, Square to);

  void set_anchor(Layout& layout);

 private:
  /// A square whose mark is at least the present stamp is closed to a walk. Walls and boxes have
  /// marks above all stamps.
  using Mark = std::uint32_t;
  static constexpr Mark wall_mark = UINT32_MAX;
  static constexpr Mark box_mark = UINT32_MAX - 1;

  void set_boxes(const Boxes& boxes);
  [[nodiscard]] bool is_free(Square square) const { return marks_[square] < box_mark; }
  [[nodiscard]] bool is_reached(Square square) const { return marks_[square] == stamp_; }
  std::span<const Square> walk_from(Square start);
  void note_region(const Layout& layout);
  [[nodiscard]] bool may_part_region(Square box) const;
  Square anchor_after(Square from, Square to, Square pusher);
  void find_pushes(const Layout& layout);
  void find_pulls(const Layout& layout);
  void add_pull(const Layout& layout, Push pull);
  void add_result(const Layout& layout, Push push, Square to, Square pusher);
  bool is_frozen(Square box, const Assignment& goals, bool& is_off_goal);

  const Board& board_;
  bool free_walking_;
  WorkBudget budget_;
  std::vector<Mark> marks_;
  Mark stamp_ = 0;
  Boxes placed_;
  std::vector<Square> queue_;
  std::vector<int> steps_;  // To each square of the last walk.
  /// Of the layout in hand: a square has this stamp there if the pusher can walk to it.
  std::vector<Mark> regions_;
  Mark region_stamp_ = 0;
  std::array<Square, 2> least_{};  // That region's two least squares.
  std::vector<Push> found_;
  std::vector<Result> results_;
  std::size_t result_count_ = 0;
  int freeze_tests_left_ = 0;
};

}  // namespace parproof::sokoban
