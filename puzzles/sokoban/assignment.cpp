#include "assignment.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>

namespace parproof::sokoban {

namespace {

/// The pushes of a lone box to the nearest of some goals, or from the nearest of some starts.
std::vector<std::uint16_t> lone_distances(const Board& board, std::span<const Square> squares,
                                          Assignment::Role role) {
  std::vector<std::uint16_t> distances(board.size() + 1, UINT16_MAX);
  std::vector<Square> queue(squares.begin(), squares.end());
  for (const Square square : squares) distances[square] = 0;
  for (std::size_t index = 0; index < queue.size(); ++index) {
    const Square here = queue[index];
    for (int direction = 0; direction < 4; ++direction) {
      const Square there = board.next(here, direction);
      const Square pusher = role == Assignment::Role::goals
                                ? board.next(there, direction)
                                : board.next(here, opposite_of(direction));
      if (there == board.wall() || pusher == board.wall() || distances[there] != UINT16_MAX)
        continue;
      distances[there] = distances[here] + 1;
      queue.push_back(there);
    }
  }
  return distances;
}

/// The Hungarian method, by shortest augmenting paths. Most rows just take their nearest column.
template <std::size_t Capacity>
class Matching {
 public:
  static constexpr int none = -1;

  Matching(const std::uint16_t* distances, const Boxes& boxes)
      : size_(static_cast<int>(boxes.size())) {
    for (int row = 0; row < size_; ++row) {
      rows_[row] = distances + (boxes[row] * boxes.size());
      owners_[row] = none;
      prices_[row] = 0;
    }
  }

  /// `INT_MAX` if some row must take a column that it cannot reach.
  int least_cost() {
    for (int row = 0; row < size_; ++row) place(row);
    int cost = 0;
    for (int column = 0; column < size_; ++column) {
      const int distance = rows_[owners_[column]][column];
      if (distance == UINT16_MAX) return INT_MAX;
      cost += distance;
    }
    return cost;
  }

 private:
  /// No matching that avoids the far entries costs as much as one of them.
  [[nodiscard]] int reduced(int row, int column) const {
    const int distance = rows_[row][column];
    return (distance == UINT16_MAX ? 1 << 23 : distance) - prices_[column];
  }

  void place(int row) {
    std::array<int, Capacity> paths;
    std::array<int, Capacity> before;
    for (int column = 0; column < size_; ++column) {
      paths[column] = reduced(row, column);
      before[column] = none;
    }
    std::uint64_t scanned = 0;
    int last = nearest(paths, scanned);
    for (; owners_[last] != none; last = nearest(paths, scanned)) {
      scanned |= std::uint64_t{1} << last;
      const int owner = owners_[last];
      const int base = paths[last] - reduced(owner, last);
      for (int column = 0; column < size_; ++column) {
        const int path = base + reduced(owner, column);
        before[column] = path < paths[column] ? last : before[column];
        paths[column] = std::min(path, paths[column]);
      }
    }
    for (; scanned != 0; scanned &= scanned - 1)
      prices_[std::countr_zero(scanned)] += paths[std::countr_zero(scanned)] - paths[last];
    for (; before[last] != none; last = before[last]) owners_[last] = owners_[before[last]];
    owners_[last] = row;
  }

  /// Of equals, one that has no owner.
  [[nodiscard]] int nearest(const std::array<int, Capacity>& paths, std::uint64_t scanned) const {
    std::int64_t best = INT64_MAX;
    for (int column = 0; column < size_; ++column) {
      const std::int64_t rank =
          (std::int64_t{paths[column]} * 128) + (owners_[column] != none ? 64 : 0) + column;
      best = std::min(best, ((scanned >> column) & 1) != 0 ? INT64_MAX : rank);
    }
    return static_cast<int>(best & 63);
  }

  int size_;
  std::array<const std::uint16_t*, Capacity> rows_;
  std::array<int, Capacity> owners_;
  std::array<int, Capacity> prices_;
};

}  // namespace

Assignment::Assignment(const Board& board, const Boxes& squares, Role role)
    : nearest_(lone_distances(board, squares, role)) {
  if (squares.size() > most_matched) return;
  distances_.resize(board.size() * squares.size());
  for (std::size_t column = 0; column < squares.size(); ++column) {
    const std::vector<std::uint16_t> distances = lone_distances(board, {&squares[column], 1}, role);
    for (std::size_t square = 0; square < board.size(); ++square)
      distances_[(square * squares.size()) + column] = distances[square];
  }
}

int Assignment::bound(const Boxes& boxes) const {
  int sum = 0;
  for (const Square box : boxes) {
    if (is_dead(box)) return INT_MAX;
    sum += nearest_[box];
  }
  return distances_.empty() ? sum : Matching<most_matched>(distances_.data(), boxes).least_cost();
}

}  // namespace parproof::sokoban
