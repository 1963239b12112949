#include "parproof/solve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "parproof/detail/search.hpp"
#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof {
namespace detail {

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
  const std::unique_ptr<Space> space = Space::of(position, context);
  const Finding finding =
      search(*space, context, shortest != nullptr ? space->trail_of(*shortest) : Trail{});

  Result<std::string> result{finding.verdict, {}};
  if (!result.has_solution()) return result;
  result.moves = space->texts_along(finding.trail);
  // The search used the puzzle's fast moves; this goes through its notation and its rules.
  if (const std::string fault = fault_of_solution(position, result.moves); !fault.empty()) {
    throw std::logic_error("a solution failed its replay: " + fault);
  }
  return result;
}

}  // namespace detail

Result<std::string> solve(const Position& position, const Options& options) {
  detail::Context context(options);
  return detail::solve_position(position, context);
}

}  // namespace parproof
