#pragma once

#include <algorithm>
#include <memory>

#include "patterns.hpp"

namespace parproof::tiles {

/// The Manhattan distance alone, for which a board needs nothing more.
struct PlainBound {
  static constexpr bool is_heavy = false;

  struct Trace {};

  static void put(Trace& /*trace*/, int /*tile*/, int /*place*/) {}
  static void move(Trace& /*trace*/, int /*tile*/, int /*from*/, int /*to*/) {}
  static int bound(const Trace& /*trace*/, const auto& /*board*/, int manhattan) {
    return manhattan;
  }
  static Patterns patterns() { return {}; }
};

/// Linear conflicts, or pattern databases. Until their tables are ready it is the Manhattan
/// distance.
class StrongBound {
 public:
  static constexpr bool is_heavy = false;

  /// The entries of a board, and of its mirror image in the diagonal, which is as far from the
  /// goal.
  using Trace = std::array<std::array<std::uint32_t, most_groups>, 2>;

  /// Boards are flipped so that the blank's home is in the top left quarter, and goals that differ
  /// only by that share their tables. Gives where a place then lies.
  static int flipped(Grid grid, int blank_home, int place) {
    const auto flip = [](int size, int home, int at) {
      return 2 * home >= size ? size - 1 - at : at;
    };
    return (flip(grid.rows, blank_home / grid.columns, place / grid.columns) * grid.columns) +
           flip(grid.columns, blank_home % grid.columns, place % grid.columns);
  }

  /// The partition is that of the flipped board. Without one, it counts conflicts.
  StrongBound(Grid grid, const Board& homes, std::shared_ptr<const Partition> partition)
      : grid_(grid), homes_(homes), partition_(std::move(partition)) {
    const auto mirrored = [&](int place) {
      return (place % grid.columns * grid.columns) + (place / grid.columns);
    };
    const int blank = flipped(grid, homes[0], homes[0]);
    const bool has_mirror = grid.rows == grid.columns && mirrored(blank) == blank;
    for (int place = 0; place < grid.size(); ++place) {
      const int seen = flipped(grid, homes[0], place);
      views_[0].place[place] = seen;
      views_[1].place[place] = has_mirror ? mirrored(seen) : seen;
    }
    for (View& view : views_) {
      for (int tile = 1; partition_ && tile < grid.size(); ++tile) {
        view.group[tile] = partition_->group[view.place[homes[tile]]];
        view.digit_value[tile] = partition_->digit_value[view.place[homes[tile]]];
      }
    }
    homes_[0] = -1;
  }

  void put(Trace& trace, int tile, int place) const {
    if (!partition_) return;
    for (std::size_t index = 0; index < views_.size(); ++index) {
      const View& view = views_[index];
      trace[index][view.group[tile]] += view.place[place] * view.digit_value[tile];
    }
  }

  void move(Trace& trace, int tile, int from, int to) const {
    if (!partition_) return;
    const auto& [plain, mirror] = views_;
    trace[0][plain.group[tile]] += (plain.place[to] - plain.place[from]) * plain.digit_value[tile];
    trace[1][mirror.group[tile]] +=
        (mirror.place[to] - mirror.place[from]) * mirror.digit_value[tile];
  }

  [[nodiscard]] int bound(const Trace& trace, const auto& board, int manhattan) const {
    if (!partition_) return manhattan + conflicts(board);
    std::array<int, 2> sums{};
    std::size_t group = 0;
    for (const auto& pattern : partition_->patterns) {
      const std::uint8_t* table = pattern->table();
      if (table == nullptr)
        return partition_->coarse.empty() ? manhattan : coarse_bound(trace, manhattan);
      sums[0] += table[trace[0][group]];
      sums[1] += table[trace[1][group++]];
    }
    return std::max(sums[0], sums[1]);
  }

  [[nodiscard]] Patterns patterns() const {
    if (!partition_) return {};
    Patterns all = partition_->coarse;
    all.insert(all.end(), partition_->patterns.begin(), partition_->patterns.end());
    return all;
  }

 private:
  /// How the tables see each place and each tile.
  struct View {
    std::array<std::uint8_t, most_places> place{};
    std::array<std::uint8_t, most_places> group{};
    std::array<std::uint32_t, most_places> digit_value{};
  };

  [[nodiscard]] int coarse_bound(const Trace& trace, int manhattan) const {
    constexpr std::uint32_t places = 25;
    constexpr std::size_t groups = 4;
    const std::uint8_t* of_firsts = partition_->coarse[groups]->table();
    std::array<int, 2> sums{};
    std::array<std::uint32_t, 2> firsts{};
    for (std::size_t group = groups; group-- > 0;) {
      const std::uint8_t* table = partition_->coarse[group]->table();
      if (table == nullptr || of_firsts == nullptr) return manhattan;
      for (std::size_t view = 0; view < 2; ++view) {
        sums[view] += table[trace[view][group] / places];
        firsts[view] = (firsts[view] * places) + (trace[view][group] % places);
      }
    }
    return std::max(sums[0] + of_firsts[firsts[0]], sums[1] + of_firsts[firsts[1]]);
  }

  [[nodiscard]] int conflicts(const auto& packed) const {
    Board board;
    for (int place = 0; place < grid_.size(); ++place) board[place] = homes_[packed[place]];
    return conflict_moves(grid_, board);
  }

  Grid grid_;
  Board homes_;
  std::shared_ptr<const Partition> partition_;
  std::array<View, 2> views_{};
};

/// For heavy tiles: the Manhattan distance with each tile weighted by its number, and once their
/// tables are ready, twice what the patterns add to that. A mirror image has other weights.
class HeavyBound {
 public:
  static constexpr bool is_heavy = true;

  struct Trace {
    std::array<std::uint32_t, most_groups> entries;
    int weighted;
  };

  /// The partition may be null.
  HeavyBound(Grid grid, const Board& homes, std::shared_ptr<const Partition> partition)
      : partition_(std::move(partition)) {
    for (int tile = 1; tile < grid.size(); ++tile) {
      for (int place = 0; place < grid.size(); ++place)
        costs_[tile][place] = static_cast<std::uint8_t>(tile * grid.distance(homes[tile], place));
      if (!partition_) continue;
      group_[tile] = partition_->group[homes[tile]];
      digit_values_[tile] = partition_->digit_value[homes[tile]];
    }
  }

  void put(Trace& trace, int tile, int place) const {
    trace.entries[group_[tile]] += place * digit_values_[tile];
    trace.weighted += costs_[tile][place];
  }

  void move(Trace& trace, int tile, int from, int to) const {
    trace.entries[group_[tile]] += (to - from) * digit_values_[tile];
    trace.weighted += costs_[tile][to] - costs_[tile][from];
  }

  [[nodiscard]] int bound(const Trace& trace, const auto& /*board*/, int /*manhattan*/) const {
    int excess = 0;
    for (std::size_t group = 0; partition_ && group < partition_->patterns.size(); ++group) {
      const std::uint8_t* table = partition_->patterns[group]->table();
      if (table == nullptr) return trace.weighted;
      excess += table[trace.entries[group]];
    }
    return trace.weighted + (2 * excess);
  }

  [[nodiscard]] Patterns patterns() const { return partition_ ? partition_->patterns : Patterns{}; }

 private:
  std::shared_ptr<const Partition> partition_;
  std::array<std::array<std::uint8_t, most_places>, most_places> costs_{};
  std::array<std::uint8_t, most_places> group_{};
  std::array<std::uint32_t, most_places> digit_values_{};
};

}  // namespace parproof::tiles
