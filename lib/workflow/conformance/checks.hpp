#pragma once

#include "conformance/subject.hpp"

namespace parproof::detail::conformance {

// In text_checks.cpp.
bool check_level_text(Subject& subject);
bool check_untidy_text(Subject& subject);
bool check_notation(Subject& subject);
bool check_played_moves(Subject& subject);
bool check_notes(Subject& subject);

// In promise_checks.cpp.
bool check_reverse_moves(Subject& subject);
bool check_bounds(Subject& subject);
bool check_end_bounds(Subject& subject);
bool check_deadlocks(Subject& subject);
bool check_symmetries(Subject& subject);
bool check_permutation_moves(Subject& subject);
bool check_skipped_moves(Subject& subject);
bool check_scores(Subject& subject);
bool check_probabilities(Subject& subject);

/// Counts in `hard` the levels that need more than one move.
bool check_algorithms(Subject& subject, int& hard);

}  // namespace parproof::detail::conformance
