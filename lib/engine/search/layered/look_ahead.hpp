#pragma once

#include <optional>

#include "search/layered/filtered_frontier.hpp"
#include "search/layered/frontiers.hpp"

namespace parproof::detail {

/// Tries the lengths beyond the stored layers of a search from both ends, and stores no more of
/// them. It walks ever more moves out from one frontier, to a filter of the opposite one's
/// neighbours. The frontiers must not change while it lives.
class LookAhead {
 public:
  LookAhead(Frontiers& frontiers, const Frontier& frontier)
      : frontiers_(frontiers), frontier_(frontier) {}

  /// About how many states the next step expands.
  [[nodiscard]] double next_expansions() const;

  /// Tries one more length.
  void step();
  [[nodiscard]] std::size_t steps() const { return moves_; }

 private:
  Frontiers& frontiers_;
  const Frontier& frontier_;
  std::optional<FilteredFrontier> filtered_;
  std::size_t moves_ = 0;  // Of the next walk; 0 before the stored layers have been met.
};

}  // namespace parproof::detail
