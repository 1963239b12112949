#pragma once

#include <span>
#include <string>
#include <vector>

#include "parproof/detail/context.hpp"
#include "parproof/detail/space.hpp"
#include "parproof/result.hpp"

namespace parproof::detail {

struct Finding {
  Verdict verdict;
  /// From the start to a solved state, when the verdict has a solution.
  Trail trail;
};

/// Throws `UsageError` unless this names an algorithm and valid parameters for it.
void check_algorithm(const std::string& algorithm);

/// False when the options ask only for some solution. Throws like `check_algorithm`.
bool asks_for_proof(const Options& options);

/// Runs the context's algorithm. `known` is a solution to start from, or empty.
Finding search(const Space& space, Context& context, const Trail& known = {});

/// `solve`, within a context. Under `auto`, the shortest of `known` that solves the position is
/// an upper bound; the others are ignored.
Result<std::string> solve_position(const Position& position, Context& context,
                                   std::span<const std::vector<std::string>> known = {});

/// Plays the moves on a copy, and says why they are no solution; empty when they are one.
std::string fault_of_solution(const Position& position, std::span<const std::string> moves);

}  // namespace parproof::detail
