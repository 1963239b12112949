#pragma once

// The only way to a solution, whether a search, a note, the cache or an outside algorithm has
// proposed it: every move is legal, play is never lost, and it ends solved.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "parproof/detail/space.hpp"
#include "parproof/detail/total_cost.hpp"

namespace parproof::detail {

class Solution {
 public:
  /// Follows the keys from the start, by the cheapest edge from each to the next. Throws
  /// `ContractError` if they are no solution.
  static Solution validate(const Space& space, KeyPath path);

  /// The same for a player's moves, in a space with a position. Nothing if they are no
  /// solution, or if a word that joins many moves cannot be taken apart with little effort.
  static std::optional<Solution> validate(const Space& space, std::span<const std::string> moves);

  [[nodiscard]] const KeyPath& path() const { return path_; }
  [[nodiscard]] const std::vector<Action>& actions() const { return actions_; }

  /// What has been spent at each state of the path.
  [[nodiscard]] const std::vector<TotalCost>& costs() const { return costs_; }
  [[nodiscard]] TotalCost cost() const { return costs_.back(); }

 private:
  Solution() = default;

  KeyPath path_;
  std::vector<Action> actions_;
  std::vector<TotalCost> costs_ = {0};
};

/// What a player's moves come to, by the puzzle's notation and rules alone.
struct Replay {
  /// Why they are no solution; empty when they are one.
  std::string fault{};
  int length = 0;
  TotalCost cost = 0;
  /// None in a puzzle that keeps no score, or without moves.
  std::optional<std::int64_t> score{};
};

/// `visit` gets the position after each move, and its step.
Replay replay_moves(const Position& start, std::span<const std::string> moves,
                    const std::function<void(const Position&, const Step&)>& visit = {});

}  // namespace parproof::detail
