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
  /// In its place, where the aim is a score: the best lines, as `Space::texts_of` takes them.
  std::vector<Candidate<std::uint32_t>> ranking{};
};

/// Gives a result the lines of a ranking, with `convert` to make moves of their choices.
template <class Move, class Convert>
void take_ranking(const Finding& finding, const Options& options, const Convert& convert,
                  Result<Move>& result) {
  for (const auto& line : finding.ranking) result.top.push_back(line.with(convert(line.moves)));
  if (!result.top.empty()) result.moves = result.top.front().moves;
  if (options.top == 0 && result.status != Status::estimate) result.top.clear();
}

/// Throws `UsageError` unless the options name an algorithm and valid parameters for it.
void check_algorithm(const Options& options);

std::vector<std::string_view> algorithm_names(const Extensions* extensions);

/// False when the options ask only for some solution. Throws like `check_algorithm`.
bool asks_for_proof(const Options& options);

/// Runs the context's algorithm. `known` is a solution to start from, or empty.
Finding search(const Space& space, Context& context, const Trail& known = {});

/// `solve`, within a context. Under `auto`, the shortest of `known` that solves the position is
/// an upper bound; the others are ignored.
Result<std::string> solve_position(const Position& position, Context& context,
                                   std::span<const std::vector<std::string>> known = {});

/// The points of legal moves; none in a puzzle that keeps no score, or without moves.
std::optional<std::int64_t> score_of(const Position& position, std::span<const std::string> moves);

/// Plays the moves on a copy, and says why they are no solution; empty when they are one.
std::string fault_of_solution(const Position& position, std::span<const std::string> moves);

}  // namespace parproof::detail
