#include "parproof/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "parproof/detail/search.hpp"
#include "parproof/errors.hpp"
#include "parproof/text.hpp"
#include "search/first_moves.hpp"

namespace parproof {
namespace detail {
namespace {

/// The searches use the puzzle's fast moves. What they find is replayed here through its notation
/// and its rules.
Result<std::string> search_position(const Position& position, Context& context,
                                    const std::vector<std::string>* known) {
  const std::unique_ptr<Space> space = Space::of(position, context);
  const Finding finding =
      search(*space, context, known != nullptr ? space->trail_of(*known) : Trail{});
  Result<std::string> result{finding.verdict, {}};
  take_ranking(
      finding, context.options(), [&](const auto& line) { return space->texts_of(line); }, result);
  if (!result.has_solution()) return result;
  if (result.objective == Objective::highest_score) {
    if (score_of(position, result.moves).value_or(0) == result.score) return result;
    throw std::logic_error("a line of play scored differently in its replay");
  }
  result.moves = space->texts_along(finding.trail);
  if (const std::string fault = fault_of_solution(position, result.moves); !fault.empty()) {
    throw std::logic_error("a solution failed its replay: " + fault);
  }
  result.score = score_of(position, result.moves);
  return result;
}

}  // namespace

std::optional<std::int64_t> score_of(const Position& position, std::span<const std::string> moves) {
  const std::unique_ptr<Position> game = position.clone();
  std::optional<std::int64_t> score;
  for (const std::string& move : moves) {
    const std::optional<int> points = game->play(move).points;
    if (!points) break;
    score = score.value_or(0) + *points;
  }
  return score;
}

std::string fault_of_solution(const Position& position, std::span<const std::string> moves) {
  const std::unique_ptr<Position> game = position.clone();
  for (std::size_t index = 0; index < moves.size(); ++index) {
    try {
      game->play(moves[index]);
    } catch (const IllegalMove& illegal) {
      return fmt::format("move {}, {}, is illegal: {}", index + 1, in_quotes(moves[index]),
                         illegal.what());
    }
  }
  if (game->solved()) return {};
  return fmt::format("the level is not solved after its {}", counted(std::ssize(moves), "move"));
}

Result<std::string> solve_position(const Position& position, Context& context,
                                   std::span<const std::vector<std::string>> known) {
  const std::vector<std::string>* shortest = nullptr;
  for (const std::vector<std::string>& moves : known) {
    if (shortest != nullptr && shortest->size() <= moves.size()) continue;
    if (fault_of_solution(position, moves).empty()) shortest = &moves;
  }
  Result<std::string> result = search_position(position, context, shortest);
  if (context.options().top != 0 && result.objective == Objective::fewest_moves &&
      !result.moves.empty()) {
    rank_first_moves(
        position, context,
        [&](const Position& next) { return search_position(next, context, nullptr); }, result);
    result.score = score_of(position, result.moves);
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

}  // namespace parproof
