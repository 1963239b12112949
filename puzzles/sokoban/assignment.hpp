#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "board.hpp"

namespace parproof::sokoban {

/// A lower bound on the pushes between some boxes and some fixed squares: the cheapest way to give
/// each box a square of its own, were each alone on the board. A push changes one box's distances
/// by one at most, so the bound is consistent.
class Assignment {
 public:
  enum class Role : std::uint8_t { goals, starts };

  Assignment(const Board& board, const Boxes& squares, Role role);

  /// A box there, even alone, has no way to any goal, or from any start.
  [[nodiscard]] bool is_dead(Square square) const { return nearest_[square] == far; }

  /// `INT_MAX` if there is no such way.
  [[nodiscard]] int bound(const Boxes& boxes) const;

 private:
  static constexpr std::uint16_t far = UINT16_MAX;

  /// With more boxes, each takes the nearest square, since matching them takes cubic time.
  static constexpr std::size_t most_matched = 40;

  std::vector<std::uint16_t> nearest_;
  /// By a box's square and then by fixed square, in rows of `stride_`. Empty if boxes are not
  /// matched.
  std::vector<int> distances_;
  std::size_t stride_ = 0;
  /// Stands there for no way. It is more than any matching without it costs.
  int no_way_ = 1;
};

}  // namespace parproof::sokoban
