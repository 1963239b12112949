#include "assignment.hpp"

#include <algorithm>
#include <array>
#include <climits>

#include "parproof/detail/instructions.hpp"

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
/// Loops run over the whole stride, so that they become vector instructions.
template <int Stride>
class Matching {
 public:
  /// A column's rank is its path, above a bit for having an owner, above its number.
  static constexpr int rank_unit = 128;

  Matching(const int* distances, const Boxes& boxes) : size_(static_cast<int>(boxes.size())) {
    for (int row = 0; row < size_; ++row) rows_[row] = distances + (boxes[row] * Stride);
    for (int column = 0; column < Stride; ++column) {
      ties_[column] = column;
      prices_[column] = 0;
      floors_[column] = column < size_ ? INT_MIN : INT_MAX;
    }
  }

  int least_cost() {
    for (int row = 0; row < size_; ++row) place(row);
    int cost = 0;
    for (int column = 0; column < size_; ++column) cost += rows_[owners_[column]][column];
    return cost;
  }

 private:
  using Row = std::array<int, Stride>;
  static constexpr int none = -1;
  static constexpr int owned = rank_unit / 2;

  void place(int row) {
    Row paths;
    Row before;
    Row floors = floors_;
    for (int column = 0; column < Stride; ++column) {
      paths[column] = rows_[row][column] - prices_[column];
      before[column] = none;
    }
    int last = nearest(paths, floors);
    for (; ties_[last] >= owned; last = nearest(paths, floors)) {
      const int* distances = rows_[owners_[last]];
      const int base = paths[last] - distances[last] + prices_[last];
      for (int column = 0; column < Stride; ++column) {
        const int path = base + distances[column] - prices_[column];
        before[column] = path < paths[column] ? last : before[column];
        paths[column] = std::min(path, paths[column]);
        floors[column] = column == last ? INT_MAX : floors[column];
      }
    }
    const int reach = paths[last];
    for (int column = 0; column < Stride; ++column) {
      prices_[column] += floors[column] != floors_[column] ? paths[column] - reach : 0;
      ties_[column] += column == last ? owned : 0;
    }
    for (; before[last] != none; last = before[last]) owners_[last] = owners_[before[last]];
    owners_[last] = row;
  }

  [[nodiscard]] int nearest(const Row& paths, const Row& floors) const {
    int best = INT_MAX;
    for (int column = 0; column < Stride; ++column) {
      const int rank = (paths[column] * rank_unit) + ties_[column];
      const int raised = rank < floors[column] ? floors[column] : rank;
      best = raised < best ? raised : best;
    }
    return best & (owned - 1);
  }

  int size_;
  std::array<const int*, Stride> rows_;
  Row owners_;
  Row ties_;
  Row prices_;
  Row floors_;  // The least rank of each column, which is the greatest there is if it is out of
                // play.
};

}  // namespace

Assignment::Assignment(const Board& board, const Boxes& squares, Role role)
    : nearest_(lone_distances(board, squares, role)) {
  if (squares.size() > most_matched) return;
  stride_ = squares.size() <= 8 ? 8 : squares.size() <= 16 ? 16 : most_matched;
  distances_.resize(board.size() * stride_);
  for (std::size_t column = 0; column < squares.size(); ++column) {
    const std::vector<std::uint16_t> distances = lone_distances(board, {&squares[column], 1}, role);
    no_way_ += std::ranges::max(distances, {}, [](int distance) { return distance % far; }) % far;
    for (std::size_t square = 0; square < board.size(); ++square)
      distances_[(square * stride_) + column] = distances[square] == far ? -1 : distances[square];
  }
  std::ranges::replace(distances_, -1, no_way_);
  if (2 * (squares.size() + 1) * no_way_ > INT_MAX / Matching<8>::rank_unit) distances_.clear();
}

int Assignment::bound(const Boxes& boxes) const {
  int sum = 0;
  for (const Square box : boxes) {
    if (is_dead(box)) return INT_MAX;
    sum += nearest_[box];
  }
  if (distances_.empty()) return sum;
  const int cost = detail::run_fastest([&] {
    return stride_ == 8    ? Matching<8>(distances_.data(), boxes).least_cost()
           : stride_ == 16 ? Matching<16>(distances_.data(), boxes).least_cost()
                           : Matching<most_matched>(distances_.data(), boxes).least_cost();
  });
  return cost < no_way_ ? cost : INT_MAX;
}

}  // namespace parproof::sokoban
