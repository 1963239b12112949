#pragma once

#include <memory>

#include "analysis/graph/analysis.hpp"
#include "formats/json.hpp"
#include "solving/level_solver.hpp"

namespace parproof::workflow {

/// The positions on the best solutions of a level, found without its whole graph.
struct BestSolutions {
  /// Null unless the level aims at a goal, its optimum is proved, and the limits are enough. The
  /// outcome must outlive it.
  static std::unique_ptr<BestSolutions> of(const Outcome& outcome, const Options& limits);

  /// Throws `Stopped`.
  BestSolutions(const Position& start, int optimum, const Options& limits);

  detail::Context context;
  detail::Space space;
  detail::StateMap map;
  detail::Analysis analysis;
};

/// A number where a script's integers can hold it, and otherwise its digits.
Json count_json(const std::string& digits);

}  // namespace parproof::workflow
