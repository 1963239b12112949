#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/json.hpp"
#include "solving/level_solver.hpp"

namespace parproof::workflow {

/// A solution in a level's notes, held against the best ones.
struct RecordedSolution {
  int line = 0;
  int length = 0;
  /// Why it is no solution; empty if it is one.
  std::string fault{};
  /// None while the optimum is open and no shorter solution is known.
  std::optional<bool> is_optimal{};
  /// Its first move, from 1, after which no best solution is left.
  std::optional<int> leaves_at{};
  std::string move{};
  /// How a best solution goes on in place of that move.
  std::vector<std::string> instead{};
};

/// What one edit does to a level.
struct EditEffect {
  LevelEdit edit;
  /// Unknown, too, for an edit that a limit left no time for.
  Result<std::string> result{};
  /// Why the edited level cannot be read or searched; empty if it can.
  std::string error{};
  /// For a rule: whether some best solution plays otherwise without it. None if that is open.
  std::optional<bool> is_used{};
  /// What is added to the optimum at least and at most. None unless both levels can be solved.
  std::optional<int> least_gain{};
  std::optional<int> most_gain{};
  /// Whether the edit is proved to allow a better solution, or one where there was none.
  bool opens_a_way = false;

  [[nodiscard]] bool is_open() const;
};

struct Audit {
  /// In decimal digits: all best solutions, and those that differ by more than the order of moves
  /// that commute. None where a limit left them open, or the aim is no goal.
  std::optional<std::string> optimal_solutions{};
  std::optional<std::string> distinct_solutions{};
  std::vector<RecordedSolution> recorded{};
  std::vector<EditEffect> edits{};
  /// How many more edits a very large level has.
  int left_out = 0;
  /// Whether no limit left anything open.
  bool is_complete = true;

  /// The edits that are proved to lengthen the optimum, from the one that does so most.
  [[nodiscard]] std::vector<const EditEffect*> hardest(std::size_t most) const;
};

/// The level's time limit holds for all of it together. `with_additions` tries the edits that take
/// nothing away too. The level must have no error.
Audit audit_level(const Outcome& outcome, const SolverOptions& options, bool with_additions);

/// The fields that docs/designers.md describes.
void add_audit(Json& object, const Audit& audit);
Json effect_json(const EditEffect& effect);

}  // namespace parproof::workflow
