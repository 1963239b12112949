#pragma once

#include <cstddef>
#include <optional>

#include "group/group_solver.hpp"
#include "search/proof.hpp"

namespace parproof::detail {

/// What `auto` can learn without an exact search: whether there is a solution, and a short one.
/// Each call runs as stages of its own, and returns the limit that stopped the last of them.
class Fallbacks {
 public:
  explicit Fallbacks(Proof& proof) : proof_(proof) {}

  /// Asks group theory, where it applies and has not been asked before.
  Limit decide();

  /// Looks for a shorter solution. Each call works about three times as long as the one before.
  Limit improve();

  /// About how many states the next `improve` expands.
  [[nodiscard]] std::size_t effort() const { return width_ * 64; }

 private:
  Proof& proof_;
  std::optional<GroupSolver> group_;
  bool decided_ = false;
  std::size_t width_ = 32;
};

}  // namespace parproof::detail
