#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formats/json.hpp"
#include "solving/level_solver.hpp"

namespace parproof::workflow {

/// How hard a level is for a machine. docs/designers.md says what each metric means.
struct Difficulty {
  /// Greater is harder. None for a level that cannot be solved.
  std::optional<double> value{};
  /// By name. One that does not apply, or that a limit left open, is null.
  Json metrics = Json::object();
  /// Whether it rests on a lower bound in place of the optimum, or lacks a metric for a limit.
  bool is_partial = false;
  /// Their number in digits, where that effort was enough to map them.
  std::string best_solutions{};
};

/// Takes a bounded effort, and stays within the limits. The level must have no error.
Difficulty difficulty_of(const Outcome& outcome, const Options& limits);

/// The places of the fewest values without which the others never fall.
std::vector<std::size_t> out_of_order(std::span<const double> values);

}  // namespace parproof::workflow
