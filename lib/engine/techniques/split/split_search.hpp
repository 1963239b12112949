#pragma once

#include "core/search_bounds.hpp"

namespace parproof::detail {

/// IDA* under the bound of a `Split`, for as long as that is cheaper than search from both ends.
class SplitSearch {
 public:
  explicit SplitSearch(SearchBounds& bounds);

  /// Call it before each step of a search from both ends, with the states that the step expands. It
  /// waits until they pay for its tables, and then has one turn, as a stage of its own.
  void try_instead_of(double expansions);

 private:
  void take_turn(double expansions);

  SearchBounds& bounds_;
  bool has_turn_;
};

}  // namespace parproof::detail
