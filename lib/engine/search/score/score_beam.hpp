#pragma once

#include "search/score/score_problem.hpp"

namespace parproof::detail {

/// Good lines that begin with different moves, best first. After each move a beam keeps the `width`
/// states with the most points so far. The threads make no difference. Throws `Stopped`.
///
/// It shares nothing with search/beam.cpp, which ranks states, keeps the first way to each, and
/// stops at a goal. This ranks lines, keeps the best way to each state, and plays to the end.
std::vector<ScoredLine> search_score_beam(const ScoreProblem& problem, std::size_t width);

}  // namespace parproof::detail
