#pragma once

#include "audit/audit.hpp"
#include "explore/best_solutions.hpp"
#include "formats/graph_export.hpp"

namespace parproof::workflow {

/// Questions about a level's best solutions that need their moves as text.
class BestPlay {
 public:
  explicit BestPlay(BestSolutions& solutions) : best_(solutions), text_(solutions.analysis) {}

  /// How many remain when moves that commute are put in one order. Throws `Stopped`.
  [[nodiscard]] std::string count_distinct() const;

  /// Finds where a solution that is not a best one leaves them.
  void find_departure(const Note& note, RecordedSolution& recorded) const;

  /// Whether every best solution passes the same boards from this start, which is that of the level
  /// under other rules. Throws `Stopped`.
  [[nodiscard]] bool plays_alike(const Position& other) const;

 private:
  using Number = GraphText::Number;

  [[nodiscard]] std::vector<detail::Action> best_actions_from(Number state) const;

  BestSolutions& best_;
  GraphText text_;
};

}  // namespace parproof::workflow
