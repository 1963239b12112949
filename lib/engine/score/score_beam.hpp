#pragma once

#include "score/score_problem.hpp"

namespace parproof::detail {

/// Good lines that begin with different moves, best first. After each move a beam keeps the `width`
/// states with the most points so far. The threads make no difference. Throws `Stopped`.
std::vector<ScoredLine> search_score_beam(const ScoreProblem& problem, std::size_t width);

}  // namespace parproof::detail
