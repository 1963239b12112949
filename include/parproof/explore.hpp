#pragma once

// What `parproof explore` does. See docs/exploring.md.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "parproof/options.hpp"
#include "parproof/position.hpp"

namespace parproof {

struct ExploreRequest {
  /// Play on from solved states.
  bool whole = false;
  /// Keep no edges, which needs far less memory. Nothing below can then be asked for.
  bool counts_only = false;
  /// How many optimal solutions to list.
  int list = 0;
  /// The moves that random play gets; by default twice the optimum.
  std::optional<int> within{};
  /// Files to write, where these are not empty. Hints are JSON if the name ends so, and else CSV.
  std::string dot{};
  std::string graphml{};
  std::string hints{};
  /// Write only the optimal solutions' part of the graph.
  bool only_optimal = false;
  /// Map only the positions on solutions that are at most so much longer, or dearer, than the best.
  std::optional<int> near{};

  [[nodiscard]] bool exports() const { return !dot.empty() || !graphml.empty() || !hints.empty(); }
};

/// After a limit, each count may be too low. States are given as `Position::state_text`.
struct Exploration {
  struct Solutions {
    /// Of the first optimal solution; none if no solved state was reached.
    std::optional<int> length{};
    /// Of the optimal ones, in decimal digits, since it can be of any size.
    std::string count{};
    std::vector<std::vector<std::string>> listed{};
    /// Needs the whole graph, so it is 0 with `near`.
    std::uint64_t dead_ends = 0;
    std::optional<int> cost{};
    std::optional<int> second_cost{};
  };

  struct Farthest {
    /// From the goal, this is a cost where moves have costs.
    int moves = 0;
    std::uint64_t count = 0;
    std::vector<std::string> examples{};
  };

  struct Structure {
    /// The fewest moves that make the level unsolvable; empty if none do.
    std::vector<std::string> earliest_fatal{};
    /// The states that every solution passes.
    std::vector<std::string> bottlenecks{};
    Farthest farthest_from_start{};
    std::optional<Farthest> farthest_from_goal{};
    /// The strongly connected ones.
    std::uint64_t components = 0;
    std::uint64_t largest_component = 0;
    /// The chance that random play wins within so many moves.
    int random_moves = 0;
    double random_win = 0;
  };

  std::uint64_t states = 0;
  std::uint64_t transitions = 0;
  std::uint64_t solved_states = 0;
  std::vector<std::uint64_t> per_depth{};
  /// Needs the edges.
  std::optional<Solutions> solutions{};
  /// Needs the whole graph.
  std::optional<Structure> structure{};
  Limit stopped_by = Limit::none;
  Statistics statistics{};
};

/// Maps the positions that play can reach. Throws `UsageError`, and `std::runtime_error` for a file
/// that cannot be written.
Exploration explore(const Position& start, const ExploreRequest& request = {},
                    const Options& options = {});

}  // namespace parproof
