#include "generate/uniqueness.hpp"

#include <map>
#include <optional>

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
std::unique_ptr<Position> after_both(const BestMove& one, const std::string& other_move,
                                     const Position& other_result) {
  auto one_way = after_move(*one.result, other_move);
  const auto other_way = after_move(other_result, one.move);
  if (!one_way || !other_way || one_way->state_text() != other_way->state_text()) return nullptr;
  return one_way;
}

}  // namespace

bool has_one_optimal_solution(const Position& start, int optimum, const Oracle& is_solved_in) {
  std::map<std::string, std::unique_ptr<Position>> layer;
  layer[start.state_text()] = start.clone();
  for (int left = optimum; left > 0; --left) {
    std::map<std::string, std::unique_ptr<Position>> next_layer;
    for (const auto& [state, position] : layer) {
      std::map<std::string, BestMove> best;
      for (const std::string& move : position->moves()) {
        auto result = after_move(*position, move);
        const std::string text = result->state_text();
        if (best.contains(text) || (!next_layer.contains(text) && !is_solved_in(*result, left - 1)))
          continue;
        for (const auto& [other_text, other] : best) {
          const auto both = left < 2 ? nullptr : after_both(other, move, *result);
          if (!both || !is_solved_in(*both, left - 2)) return false;
        }
        next_layer[text] = result->clone();
        best[text] = {move, std::move(result)};
      }
    }
    layer = std::move(next_layer);
  }
  return true;
}

}  // namespace parproof::workflow
