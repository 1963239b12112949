#pragma once

#include <cstdint>
#include <vector>

#include "techniques/group/permutation.hpp"

namespace parproof::detail {

/// One bit for each move.
using MoveSet = std::uint64_t;

/// Which moves are worth making after two others. It leaves out each sequence of up to three moves
/// that does the same as a shorter one, or as an earlier one of its length. Of the shortest
/// solutions, the first in the order of the moves holds no such sequence.
class MoveOrder {
 public:
  /// For 64 moves at most.
  explicit MoveOrder(const std::vector<Permutation>& moves);

  /// Stands for a move before the first.
  [[nodiscard]] std::size_t none() const { return count_; }

  [[nodiscard]] MoveSet after(std::size_t earlier, std::size_t last) const {
    return allowed_[(earlier * (count_ + 1)) + last];
  }

  /// About how many times as many sequences there are of each further length.
  [[nodiscard]] double branching() const { return branching_; }

 private:
  std::size_t count_;
  std::vector<MoveSet> allowed_;
  double branching_ = 1;
};

}  // namespace parproof::detail
