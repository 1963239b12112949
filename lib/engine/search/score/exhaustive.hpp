#pragma once

#include "search/score/score_problem.hpp"

namespace parproof::detail {

/// The best lines that begin with different moves, best first, and proved. Threads share out the
/// first moves; which one takes which makes no difference. Throws `Stopped`.
std::vector<ScoredLine> search_every_line(const ScoreProblem& problem);

}  // namespace parproof::detail
