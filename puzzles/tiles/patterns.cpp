#include "patterns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace parproof::tiles {
namespace {

/// Korf and Felner's groups for the 24-puzzle, with the tiles that meet in the middle first.
const std::array<std::vector<int>, 4> groups_of_six = {{{12, 1, 2, 5, 6, 7},
                                                        {13, 3, 4, 8, 9, 14},
                                                        {11, 10, 15, 16, 20, 21},
                                                        {17, 18, 19, 22, 23, 24}}};

/// The blank moves among other tiles for nothing, so a state holds only the region that it is in,
/// in the hidden bits. Places are paired within their rows, and a region is named by its first
/// pair.
class TileGroup final : public Pattern {
 public:
  TileGroup(Grid grid, int blank_home, std::vector<int> tiles, Cells weights, bool is_refinement)
      : grid_(grid),
        weights_(std::move(weights)),
        blank_home_(blank_home),
        tiles_(std::move(tiles)),
        is_refinement_(is_refinement) {
    for (std::size_t index = 0; index < tiles_.size(); ++index)
      digit_values_.push_back(digit_values_.back() * grid.size());
    distances_.resize(tiles_.size());
    for (int place = 0; place < grid.size(); ++place) {
      for (std::size_t index = 0; index < tiles_.size(); ++index)
        distances_[index][place] = grid.distance(tiles_[index], place);
      if (place % grid.columns % 2 == 0) pairs_.push_back(0);
      pairs_.back() |= 1U << place;
      pair_of_[place] = static_cast<int>(pairs_.size() - 1);
      all_ |= 1U << place;
      if (place % grid.columns != 0) not_leftmost_ |= 1U << place;
    }
    hidden_ = static_cast<int>(std::bit_width(pairs_.size() - 1));
  }

  [[nodiscard]] std::string name() const override {
    std::string text = fmt::format("tiles-{}x{}", grid_.rows, grid_.columns);
    for (const int tile : tiles_) text += fmt::format("-{}", tile);
    if (has_costs()) text += fmt::format("-weights-{}", fmt::join(weights_, "-"));
    return blank_home_ == 0 ? text : fmt::format("{}-blank-{}", text, blank_home_);
  }

  [[nodiscard]] std::size_t entries() const override { return digit_values_.back(); }
  [[nodiscard]] int hidden_bits() const override { return hidden_; }
  [[nodiscard]] bool is_refinement() const override { return is_refinement_; }

  [[nodiscard]] std::uint32_t goal() const override {
    std::uint32_t state = 0;
    std::uint32_t open = all_;
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
      state += tiles_[index] * digit_values_[index];
      open ^= 1U << tiles_[index];
    }
    return (state << hidden_) | name_of(region(1U << blank_home_, open));
  }

  void expand(std::span<const std::uint32_t> states,
              std::vector<std::uint32_t>& next) const override {
    for (const std::uint32_t state : states) {
      for_each_move(state, [&](std::uint32_t after, std::size_t /*index*/, int /*from*/,
                               int /*to*/) { next.push_back(after); });
    }
  }

  [[nodiscard]] bool has_costs() const override { return !weights_.empty(); }

  /// Whole costs would not fit an entry. So a move is charged only for what it adds to the weighted
  /// Manhattan distance, and for half of that: nothing toward the tile's home, and its weight away.
  void expand_with_costs(std::uint32_t state, std::vector<std::uint32_t>& next,
                         std::vector<int>& costs) const override {
    for_each_move(state, [&](std::uint32_t before, std::size_t index, int from, int to) {
      next.push_back(before);
      costs.push_back(distances_[index][from] > distances_[index][to] ? weights_[tiles_[index]]
                                                                      : 0);
    });
  }

 private:
  static constexpr std::size_t most_tiles = 6;

  /// Calls `visit(next state, index of the tile, from, to)`.
  void for_each_move(std::uint32_t state, const auto& visit) const {
    const std::uint32_t entry = state >> hidden_;
    const auto size = static_cast<std::uint32_t>(grid_.size());
    std::array<int, most_tiles> places;
    std::uint32_t open = all_;
    for (std::uint32_t index = 0, rest = entry; index < tiles_.size(); ++index, rest /= size) {
      places[index] = static_cast<int>(rest % size);
      open ^= 1U << places[index];
    }
    const std::uint32_t blanks = region(pairs_[state - (entry << hidden_)] & open, open);
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
      const int from = places[index];
      for (std::uint32_t targets = around(1U << from) & blanks; targets != 0;
           targets &= targets - 1) {
        const int to = std::countr_zero(targets);
        const std::uint32_t left_behind = region(1U << from, open ^ (1U << from) ^ (1U << to));
        visit(((entry + ((to - from) * digit_values_[index])) << hidden_) | name_of(left_behind),
              index, from, to);
      }
    }
  }

  [[nodiscard]] std::uint32_t name_of(std::uint32_t places) const {
    return pair_of_[std::countr_zero(places)];
  }

  [[nodiscard]] std::uint32_t around(std::uint32_t places) const {
    return ((places << 1) & not_leftmost_) | ((places & not_leftmost_) >> 1) |
           (places << grid_.columns) | (places >> grid_.columns);
  }

  [[nodiscard]] std::uint32_t region(std::uint32_t places, std::uint32_t open) const {
    for (std::uint32_t before = 0; before != places;) {
      before = places;
      for (int step = 0; step < 3; ++step) places |= around(places) & open;
    }
    return places;
  }

  Grid grid_;
  Cells weights_;
  std::vector<Board> distances_;  // Of each of its tiles from home.
  int blank_home_;
  std::vector<int> tiles_;
  bool is_refinement_;
  std::vector<std::uint32_t> digit_values_ = {1};  // Of each tile, and then the number of entries.
  std::vector<std::uint32_t> pairs_;
  Board pair_of_{};
  int hidden_ = 0;
  std::uint32_t all_ = 0;
  std::uint32_t not_leftmost_ = 0;
};

}  // namespace

Partition::Partition(Grid grid, int blank_home, const Cells& weights) {
  if (grid.rows == 5 && grid.columns == 5 && blank_home == 0 && weights.empty()) {
    std::vector<int> firsts;
    const auto add_coarse = [&](std::vector<int> tiles) {
      coarse.push_back(std::make_shared<TileGroup>(grid, 0, std::move(tiles), weights, false));
    };
    for (const std::vector<int>& tiles : groups_of_six) {
      add_group(grid, blank_home, tiles, weights, true);
      add_coarse({tiles.begin() + 1, tiles.end()});
      firsts.push_back(tiles.front());
    }
    add_coarse(std::move(firsts));
    return;
  }
  // Tiles that lie together get in each other's way most: blocks of columns below the top row.
  std::vector<int> order(grid.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase(order, blank_home);
  std::ranges::stable_sort(order, {}, [&](int tile) {
    return tile < grid.columns ? grid.columns : tile % grid.columns;
  });
  // Where they have weights, the heaviest matter most.
  if (!weights.empty())
    std::ranges::sort(order, std::greater{}, [&](int home) { return weights[home]; });
  const std::size_t most_tiles = grid.size() <= 9 ? 4 : grid.size() <= 16 ? 6 : 5;
  for (std::span<const int> rest = order; !rest.empty();) {
    const auto members = rest.first(std::min(most_tiles, rest.size()));
    rest = rest.subspan(members.size());
    add_group(grid, blank_home, {members.begin(), members.end()}, weights, false);
  }
}

void Partition::add_group(Grid grid, int blank_home, const std::vector<int>& tiles,
                          const Cells& weights, bool is_refinement) {
  for (std::uint32_t value = 1; const int tile : tiles) {
    group[tile] = static_cast<std::uint8_t>(patterns.size());
    digit_value[tile] = std::exchange(value, value * grid.size());
  }
  patterns.push_back(std::make_shared<TileGroup>(grid, blank_home, tiles, weights, is_refinement));
}

}  // namespace parproof::tiles
