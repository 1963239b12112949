#include "parproof/solve.hpp"

#include "core/validation.hpp"
#include "parproof/detail/search.hpp"
#include "parproof/errors.hpp"
#include "portfolio/first_moves.hpp"

namespace parproof {
namespace detail {
namespace {

/// The searches use the puzzle's fast moves. What they find is replayed here through its notation
/// and its rules.
Result<std::string> search_position(const Position& position, Context& context,
                                    std::span<const std::vector<std::string>> notes) {
  const Space space(position, context);
  Result<std::string> result =
      with_moves<std::string>(search(space, context, notes),
                              [&](std::span<const Action> line) { return space.texts_of(line); });
  if (!result.has_solution()) return result;
  const Replay replay = replay_moves(position, result.moves);
  if (result.objective == Objective::highest_score) {
    if (replay.score.value_or(0) == result.score) return result;
    throw ContractError("play() scores a line differently from scored_successors()");
  }
  if (!replay.fault.empty())
    throw ContractError("play() and successors() disagree about a solution: " + replay.fault);
  if (replay.cost != total_of({*result.cost, result.second_cost.value_or(second_of(replay.cost))}))
    throw ContractError("play() and successors() disagree about the cost of a solution");
  result.score = replay.score;
  return result;
}

}  // namespace

Result<std::string> solve_position(const Position& position, Context& context,
                                   std::span<const std::vector<std::string>> notes) {
  Result<std::string> result = search_position(position, context, notes);
  if (context.options().top != 0 && aims_at_goal(result.objective) && !result.moves.empty() &&
      result.reason.empty()) {
    rank_first_moves(
        position, context, [&](const Position& next) { return search_position(next, context, {}); },
        result);
    result.score = replay_moves(position, result.moves).score;
  }
  return result;
}

}  // namespace detail

Result<std::string> solve(const Position& position, const Options& options) {
  Options identified = options;
  if (!options.disk.folder.empty()) identified.disk.identity += position.level_text();
  detail::Context context(std::move(identified));
  return detail::solve_position(position, context);
}

Result<std::uint32_t> solve(const StateSpace& space, const Options& options) {
  detail::Context context(options);
  const std::shared_ptr<const StateSpace> unowned(std::shared_ptr<void>(), &space);
  return detail::search(detail::Space(unowned, context), context);
}

}  // namespace parproof
