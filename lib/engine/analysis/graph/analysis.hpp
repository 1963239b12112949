#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/graph/cheapest_ways.hpp"
#include "parproof/detail/state_map.hpp"

namespace parproof::detail {

/// What a designer asks of a state map. Every call may throw `Stopped`. Of a map that is not
/// complete, only `dead_ends` is sure to be no more than the truth.
class Analysis {
 public:
  using Number = StateMap::Number;
  using Way = std::vector<Number>;

  Analysis(const StateMap& map, Context& context);

  [[nodiscard]] const StateMap& map() const { return map_; }

  /// The fewest moves, or the least cost, to a solved state.
  [[nodiscard]] std::optional<int> distance(Number state) const;
  [[nodiscard]] std::optional<int> fewest_edges(Number state) const;
  [[nodiscard]] int second_cost(Number state) const { return second_of(remainder(state).cost); }
  [[nodiscard]] std::uint64_t dead_ends() const { return dead_ends_; }

  [[nodiscard]] bool is_on_optimal_solution(Number state) const;

  /// Whether an edge lies on a best solution from its state. Free moves could go round for ever, so
  /// of the cheapest solutions only those with the fewest of them count as best.
  [[nodiscard]] bool is_best(Number from, Number to) const;

  /// In decimal digits, since it can be of any size.
  [[nodiscard]] std::string optimal_solution_count() const;
  [[nodiscard]] std::vector<Way> optimal_solutions(std::size_t most) const;

  /// A shortest way whose last move turns a level that can be solved into one that cannot.
  [[nodiscard]] Way earliest_fatal_way() const;

  /// The states that every solution passes, in their order, without the start and solved states.
  [[nodiscard]] std::vector<Number> bottlenecks() const;

  struct Components {
    std::uint64_t count = 0;
    std::uint64_t largest = 0;
  };
  /// The strongly connected ones.
  [[nodiscard]] Components components() const;

  /// The states that can be solved and are farthest from it.
  [[nodiscard]] std::vector<Number> hardest_states() const;

  /// The chance of a win within so many moves, when each next position is as likely as another.
  [[nodiscard]] double random_win_chance(int moves) const;

 private:
  [[nodiscard]] bool is_solved(Number state) const { return distances_[state] == 0; }

  [[nodiscard]] Remainder remainder(Number state) const;

  const StateMap& map_;
  Context& context_;
  Buffer<Number> distances_;
  std::uint64_t dead_ends_;
  std::optional<CheapestWays> cheapest_;  // Only where moves have costs.
};

}  // namespace parproof::detail
