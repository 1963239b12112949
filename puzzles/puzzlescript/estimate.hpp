#pragma once

#include "locator.hpp"

namespace parproof::puzzlescript {

/// Guesses how far a board is from a win: what the conditions still ask for, how far apart those
/// things are, and how far the player is from the nearest. No proof rests on it.
class GoalEstimate {
 public:
  explicit GoalEstimate(const Stage& stage);

  [[nodiscard]] int operator()(const Word* key) const;

 private:
  struct Aim {
    WinCondition::Quantifier quantifier;
    Locator subjects;
    /// Unset without `on`.
    std::optional<Locator> places;
    /// Whether the player has to go to the subjects, and not to their places.
    bool moves_subjects;
  };

  /// The first few cells of a name, which keeps an estimate quick on a crowded board.
  struct Sightings;

  void aim_at_win_rules(const Stage& stage);
  [[nodiscard]] int distance(int from, int to) const;
  [[nodiscard]] int nearest(int from, std::span<const int> cells) const;
  int rate(const Aim& aim, const Word* key, Sightings& errands) const;

  std::vector<Aim> aims_;
  Locator player_;
  Grid grid_;
  /// Between any two cells, around what never moves. Empty on a large board.
  std::vector<std::uint8_t> distances_;
};

}  // namespace parproof::puzzlescript
