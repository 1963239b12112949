#pragma once

#include <span>
#include <string>
#include <vector>

#include "matching.hpp"
#include "parproof/match3/simulator.hpp"
#include "parproof/work_budget.hpp"
#include "refill.hpp"

namespace parproof::match3 {

/// A position. The cursor is a place in the queue or, under random refill, the seed of the next
/// move's draws.
struct Layout {
  Board board;
  std::uint64_t cursor = 0;

  bool operator==(const Layout&) const = default;
};

/// One round, for a trace.
struct Merge {
  Board before;
  Board after;
  Mask emptied = 0;
  std::vector<Mask> groups{};
};

/// A move that is being made, or has been.
struct Cascade {
  Layout layout;
  /// Empty in all rounds but the first of a swap.
  Mask swapped = 0;
  int points = 0;
  bool has_triples = false;
};

/// Random cubes, whose triples are cleared and refilled until none is left. An 8x8 board needs
/// millions of such rounds.
Board random_board(int size, std::uint64_t seed);

class Rules {
 public:
  static constexpr int most_rounds = 1000;
  /// In place of the points of a move with more rounds, which is illegal.
  static constexpr int endless = -1;

  /// An empty queue stands for random refill.
  Rules(int size, std::string queue, Table table);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Mask cells() const { return lines_.cells(); }
  [[nodiscard]] const std::string& queue() const { return letters_; }
  [[nodiscard]] bool is_random() const { return letters_.empty(); }
  [[nodiscard]] Table table() const { return table_; }

  [[nodiscard]] Layout opening(const Board& board, std::uint64_t seed) const {
    return {board, is_random() ? Random(seed).next() : 0};
  }

  /// Makes a move and returns its points, or `endless`.
  int play(Layout& layout, Action action) const;
  int play(Layout& layout, Action action, std::vector<Merge>& trace) const;

  /// What `play` would make of each move, at a fraction of the cost. Throws as the budget does.
  [[nodiscard]] std::vector<Cascade> play_each(const Layout& layout,
                                               std::span<const Action> actions,
                                               const WorkBudget& budget) const;

  /// What `play` makes of the cursor when nothing matches.
  [[nodiscard]] std::uint64_t cursor_after_idle_move(std::uint64_t cursor) const {
    return is_random() ? Random(cursor).next() : cursor;
  }

  /// The points of a removal or of a swap round, which no new cube can change.
  [[nodiscard]] int certain_points(Board board, Action action) const;

  [[nodiscard]] int points_of(const Board& board, Mask group) const {
    const int count = std::popcount(group);
    return (count > 3 ? count - 2 : 1) * values_[board.level_at(std::countr_zero(group))];
  }

  /// Calls `lively(actions)` with the moves that may score, and then `quiet(action)` for each of
  /// the
  /// rest: swaps that are known to match nothing.
  void for_each_action(const Board& board, const auto& lively, const auto& quiet) const {
    const Partners partners = partners_on(board);
    std::vector<Action> actions;
    actions.reserve(stride * stride * 4);
    for_each_cell(cells(), [&](int first) {
      for_each_cell((partners[first] | mask_of(first)) & -mask_of(first),
                    [&](int second) { actions.emplace_back(first, second); });
    });
    lively(std::span<const Action>(actions));
    for_each_cell(cells(), [&](int first) {
      for_each_cell(cells() & ~partners[first] & -(mask_of(first) << 1),
                    [&](int second) { quiet(Action(first, second)); });
    });
  }

 private:
  /// For each cell, those with which a swap may match.
  using Partners = std::array<Mask, stride * stride>;

  [[nodiscard]] Partners partners_on(const Board& board) const;
  [[nodiscard]] int points_of(const Board& board, const Survey<Mask>& survey) const;
  [[nodiscard]] int relabelled_points(const Board& board) const;
  void begin(Cascade& cascade, Board board, Action action) const;
  void play_round(const std::array<Cascade*, lane_count>& lanes) const;

  template <class Record>
  int play_with(Layout& layout, Action action, const Record& record) const;
  int cascade(Board& board, Action action, auto draws, const auto& record) const;

  int size_;
  std::string letters_;
  Table table_;
  std::array<int, level_count> values_;
  Lines lines_;
  Queue queue_;
};

}  // namespace parproof::match3
