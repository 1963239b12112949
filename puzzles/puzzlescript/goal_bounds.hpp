#pragma once

// What the win conditions prove.

#include "locator.hpp"

namespace parproof::puzzlescript {

/// Why no play can win the level; empty if that is not plain from `Reach`.
std::string why_never_won(const Stage& stage);

/// A lower bound from the pieces that the conditions name.
///
/// A `win` command bypasses the conditions and `restart` brings pieces back, so a level in which
/// either can fire has no bound. `cancel` and rigid rules only undo the turn in hand. An `again`
/// chain can carry a piece any distance in one move, so with one only dead ends are known.
class GoalBounds {
 public:
  explicit GoalBounds(const Stage& stage);

  [[nodiscard]] bool knows_dead_ends() const { return !checks_.empty(); }

  /// Like `moves_left`, but quicker.
  [[nodiscard]] bool is_dead_end(const Word* key) const;

  /// For a state that is not won. `INT_MAX` marks a dead end.
  [[nodiscard]] int moves_left(const Word* key) const;

 private:
  /// Pieces must get to certain cells: every one of them, or else at least `needed`.
  struct Demand {
    Locator pieces;
    /// In moves, for each cell.
    std::vector<int> distances;
    std::optional<int> needed;
  };

  void demand(const Stage& stage, const Meaning& name, const CellSet& goals,
              std::optional<int> needed);

  /// The number of pieces on some cells must lie in a range.
  struct Check {
    Locator pieces;
    int least;
    int most;
  };

  std::vector<Demand> demands_;
  std::vector<Check> checks_;
};

}  // namespace parproof::puzzlescript
