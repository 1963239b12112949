#include "patterns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace parproof::tiles {
namespace {

int bits_for(Grid grid) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(grid.size() - 1)));
}

/// The blank moves among other tiles for nothing, so a state holds only the region that it is in,
/// named by its first place, in the hidden bits.
class TileGroup final : public Pattern {
 public:
  TileGroup(Grid grid, int blank_home, std::vector<int> tiles, Cells weights)
      : grid_(grid),
        weights_(std::move(weights)),
        blank_home_(blank_home),
        tiles_(std::move(tiles)),
        bits_(bits_for(grid)) {
    distances_.resize(tiles_.size());
    for (int place = 0; place < grid.size(); ++place) {
      for (std::size_t index = 0; index < tiles_.size(); ++index)
        distances_[index][place] = grid.distance(tiles_[index], place);
      all_ |= 1U << place;
      if (place % grid.columns != 0) not_leftmost_ |= 1U << place;
    }
  }

  [[nodiscard]] std::string name() const override {
    std::string text = fmt::format("tiles-{}x{}", grid_.rows, grid_.columns);
    for (const int tile : tiles_) text += fmt::format("-{}", tile);
    if (has_costs()) text += fmt::format("-weights-{}", fmt::join(weights_, "-"));
    return blank_home_ == 0 ? text : fmt::format("{}-blank-{}", text, blank_home_);
  }

  [[nodiscard]] std::size_t entries() const override {
    return std::size_t{1} << (bits_ * tiles_.size());
  }
  [[nodiscard]] int hidden_bits() const override { return bits_; }

  [[nodiscard]] std::uint32_t goal() const override {
    std::uint32_t state = 0;
    std::uint32_t open = all_;
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
      state |= tiles_[index] << (bits_ * (index + 1));
      open ^= 1U << tiles_[index];
    }
    return state | std::countr_zero(region(1U << blank_home_, open));
  }

  void expand(std::span<const std::uint32_t> states,
              std::vector<std::uint32_t>& next) const override {
    const std::uint32_t mask = (1U << bits_) - 1;
    const int end = bits_ * static_cast<int>(tiles_.size() + 1);
    for (const std::uint32_t state : states) {
      std::uint32_t open = all_;
      for (int shift = bits_; shift < end; shift += bits_) open ^= 1U << ((state >> shift) & mask);
      const std::uint32_t blanks = region(1U << (state & mask), open);
      for (int shift = bits_; shift < end; shift += bits_) {
        const std::uint32_t from = (state >> shift) & mask;
        for (std::uint32_t targets = around(1U << from) & blanks; targets != 0;
             targets &= targets - 1) {
          const std::uint32_t to = std::countr_zero(targets);
          const std::uint32_t left_behind = region(1U << from, open ^ (1U << from) ^ (1U << to));
          next.push_back(((state & ~mask) ^ ((from ^ to) << shift)) |
                         std::countr_zero(left_behind));
        }
      }
    }
  }

  [[nodiscard]] bool has_costs() const override { return !weights_.empty(); }

  /// Whole costs would not fit an entry. So a move is charged only for what it adds to the weighted
  /// Manhattan distance, and for half of that: nothing toward the tile's home, and its weight away.
  void expand_with_costs(std::uint32_t state, std::vector<std::uint32_t>& next,
                         std::vector<int>& costs) const override {
    const std::size_t first = next.size();
    expand({&state, 1}, next);
    for (const std::uint32_t before : std::span(next).subspan(first)) {
      const int index = std::countr_zero((before ^ state) >> bits_) / bits_;
      const auto distance_in = [&](std::uint32_t places) {
        return distances_[index][(places >> (bits_ * (index + 1))) & ((1U << bits_) - 1)];
      };
      costs.push_back(distance_in(state) > distance_in(before) ? weights_[tiles_[index]] : 0);
    }
  }

 private:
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
  int bits_;
  std::uint32_t all_ = 0;
  std::uint32_t not_leftmost_ = 0;
};

}  // namespace

Partition::Partition(Grid grid, int blank_home, const Cells& weights) {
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
    for (std::size_t index = 0; index < members.size(); ++index) {
      group[members[index]] = static_cast<std::uint8_t>(patterns.size());
      shift[members[index]] = static_cast<std::uint8_t>(index * bits_for(grid));
    }
    patterns.push_back(std::make_shared<TileGroup>(
        grid, blank_home, std::vector(members.begin(), members.end()), weights));
  }
}

}  // namespace parproof::tiles
