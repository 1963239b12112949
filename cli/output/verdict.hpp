#pragma once

#include <string>

#include "output/console.hpp"
#include "parproof/position.hpp"
#include "parproof/result.hpp"

namespace parproof::cli {

/// One line that starts with the status, as in `optimal: 6 moves`.
std::string verdict_text(const Result<std::string>& result);

/// As in `6 moves`, or `cost 8 (then 33) in 33 moves`.
std::string solution_text(Objective objective, long long moves, std::optional<int> cost,
                          std::optional<int> second_cost);

/// ` (stopped by time-limit)`, or nothing.
std::string stop_text(Limit limit);

/// A figure and its interval, as in `412.5 (398.0 to 427.0)` and `63.1% (60.1 to 66.0)`.
std::string points_text(const Estimate& points, int decimals);
std::string chance_text(const Estimate& chance);

/// What a first move comes to, without the moves.
std::string candidate_text(const Candidate<std::string>& candidate);

Style style_of(Status status);

std::string statistics_text(const Verdict& verdict, bool cached);

/// On one line, in a form that `--after` reads.
std::string moves_text(const std::vector<std::string>& moves);

/// The line that tells a move which was made, numbered from 1.
std::string step_text(std::size_t number, const Step& step);

}  // namespace parproof::cli
