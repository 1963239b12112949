#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/detail/context.hpp"
#include "parproof/detail/space.hpp"
#include "parproof/result.hpp"

namespace parproof::detail {

/// Gives a result its moves in another form. `convert` gets a whole line of actions.
template <class Move, class Convert>
Result<Move> with_moves(const Result<Action>& found, const Convert& convert) {
  Result<Move> result{found, convert(found.moves)};
  for (const auto& line : found.top) result.top.push_back(line.with(convert(line.moves)));
  return result;
}

/// Throws `UsageError` unless the options name an algorithm and valid parameters for it.
void check_algorithm(const Options& options);

std::vector<std::string_view> algorithm_names(const Extensions* extensions);

/// Whether the algorithm ever asks for a heuristic. Throws like `check_algorithm`.
bool uses_heuristic(const Options& options);

/// False when the options ask only for some solution. Throws like `check_algorithm`.
bool asks_for_proof(const Options& options);

/// Runs the context's algorithm, and the cross-check if its options ask for one. Under `auto` the
/// best of `notes` that solves the level is an upper bound; notes need a space with a position.
Result<Action> search(const Space& space, Context& context,
                      std::span<const std::vector<std::string>> notes = {});

/// `solve`, within a context.
Result<std::string> solve_position(const Position& position, Context& context,
                                   std::span<const std::vector<std::string>> notes = {});

}  // namespace parproof::detail
