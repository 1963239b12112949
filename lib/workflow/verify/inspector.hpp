#pragma once

#include <map>
#include <string>
#include <vector>

#include "packs/shelf.hpp"
#include "parproof/detail/total_cost.hpp"
#include "solving/level_solver.hpp"
#include "verify/baseline.hpp"
#include "verify/findings.hpp"

namespace parproof::workflow {

/// What is wrong with one level or pack.
struct Inspection {
  std::vector<Finding> findings{};
  /// The question that a limit left open: whether the level, or its par, can be done at all.
  std::string undecided{};
  /// Against a baseline. Its findings are among those above.
  std::optional<Change> change{};
};

/// Holds levels against their notes, their packs and one another.
class Inspector {
 public:
  /// The limits hold for each search for a trap.
  Inspector(PackShelf& shelf, Policy policy, Options limits = {})
      : shelf_(shelf), policy_(std::move(policy)), limits_(std::move(limits)) {}

  /// Call it for every level of a run, in order, including those of other shards.
  void meet(const LoadedLevel& loaded);

  /// A level's findings, with those about its lines in packs. The baseline must have met it.
  [[nodiscard]] Inspection inspect(const Outcome& outcome,
                                   const Baseline* baseline = nullptr) const;

  /// A pack's findings that belong to no level.
  [[nodiscard]] Inspection inspect(const PackFile& file) const;

  /// Packs beside the levels met that cannot be read, so that no par in them was checked.
  [[nodiscard]] const std::vector<const PackFile*>& unreadable_packs() const { return unreadable_; }

 private:
  [[nodiscard]] Inspection graded(Inspection inspection) const;

  PackShelf& shelf_;
  Policy policy_;
  Options limits_;
  std::map<std::string, std::string> first_names_;  // By the digest of a fingerprint.
  /// The levels of a file may share a remark, which only the first of them gives.
  std::map<std::tuple<std::string, int, std::string>, std::string> first_remarked_;
  std::vector<const PackFile*> unreadable_;
  /// For each line that picks a level of a file which was met, whether the file has that level.
  std::map<const PackEntry*, bool> picks_;
};

/// The cost of the best note that solves a level, if one does.
std::optional<detail::TotalCost> best_note(const Level& level, const Position& start);

}  // namespace parproof::workflow
