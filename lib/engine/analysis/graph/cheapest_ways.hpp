#pragma once

#include <compare>

#include "parproof/detail/state_map.hpp"
#include "parproof/detail/total_cost.hpp"

namespace parproof::detail {

/// What the best way from a state to a solved one takes. It falls with every move along that way.
struct Remainder {
  TotalCost cost = 0;
  std::uint32_t free_moves = 0;

  auto operator<=>(const Remainder&) const = default;
};

/// The best ways to the goal in a map whose moves have costs.
class CheapestWays {
 public:
  using Number = StateMap::Number;

  /// Throws `Stopped`.
  CheapestWays(const StateMap& map, Context& context);

  [[nodiscard]] Remainder remainder(Number state) const { return remainders_[state]; }
  [[nodiscard]] bool is_best(Number from, Number to) const;
  [[nodiscard]] bool is_on_best_solution(Number state) const { return on_solution_[state]; }

 private:
  void measure(Context& context);

  const StateMap& map_;
  Buffer<Remainder> remainders_;
  Buffer<bool> on_solution_;
};

}  // namespace parproof::detail
