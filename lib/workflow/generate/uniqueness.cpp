#include "generate/uniqueness.hpp"

#include <map>
#include <optional>

#include "parproof/detail/context.hpp"
#include "parproof/detail/space.hpp"
#include "parproof/errors.hpp"

namespace parproof::workflow {
namespace {

/// Null when the move is illegal.
std::unique_ptr<Position> after_move(const Position& position, const std::string& move) {
  std::unique_ptr<Position> next = position.clone();
  try {
    next->play(move);
  } catch (const IllegalMove&) {
    next.reset();
  }
  return next;
}

struct BestMove {
  std::string move;
  std::unique_ptr<Position> result;
};

/// Null unless the two moves commute.
std::unique_ptr<Position> after_both(const detail::Space& space, const BestMove& one,
                                     const std::string& other_move, const Position& other_result) {
  auto one_way = after_move(*one.result, other_move);
  const auto other_way = after_move(other_result, one.move);
  if (!one_way || !other_way || space.key_at(*one_way) != space.key_at(*other_way)) return nullptr;
  return one_way;
}

}  // namespace

bool has_one_optimal_solution(const Position& start, int optimum, const Oracle& is_solved_in) {
  detail::Context context({.threads = 1, .memory_limit = SIZE_MAX});
  const detail::Space space(start, context);
  std::map<detail::Key, std::unique_ptr<Position>> layer;
  layer[space.start()] = start.clone();
  for (int left = optimum; left > 0; --left) {
    std::map<detail::Key, std::unique_ptr<Position>> next_layer;
    for (const auto& [state, position] : layer) {
      std::map<detail::Key, BestMove> best;
      for (const std::string& move : position->moves()) {
        auto result = after_move(*position, move);
        const detail::Key key = space.key_at(*result);
        if (best.contains(key) || (!next_layer.contains(key) && !is_solved_in(*result, left - 1)))
          continue;
        for (const auto& [other_key, other] : best) {
          const auto both = left < 2 ? nullptr : after_both(space, other, move, *result);
          if (!both || !is_solved_in(*both, left - 2)) return false;
        }
        next_layer[key] = result->clone();
        best[key] = {move, std::move(result)};
      }
    }
    layer = std::move(next_layer);
  }
  return true;
}

}  // namespace parproof::workflow
