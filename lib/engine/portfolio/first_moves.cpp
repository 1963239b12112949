#include "portfolio/first_moves.hpp"

#include <algorithm>
#include <utility>

#include "core/validation.hpp"

namespace parproof::detail {
namespace {

/// The costs count from the start, so they include the first move's own.
struct FirstMove {
  std::string text;
  TotalCost own_cost = 0;
  TotalCost at_least = 0;
  /// For the position after it.
  Result<std::string> rest{};
  bool finished = false;

  [[nodiscard]] TotalCost cost() const {
    return sum_of(own_cost, {*rest.cost, rest.second_cost.value_or(0)});
  }
};

/// Whether enough other moves are known to be at least as good as this one can be.
bool is_outclassed(const FirstMove& move, const std::vector<FirstMove>& moves, std::size_t top) {
  const auto is_as_good = [&](const FirstMove& other) {
    return other.finished && other.rest.has_solution() && other.cost() <= move.at_least;
  };
  return std::cmp_greater_equal(std::ranges::count_if(moves, is_as_good), top);
}

std::vector<Candidate<std::string>> best_of(std::vector<FirstMove> moves, std::size_t top) {
  std::erase_if(moves, [](const FirstMove& move) { return !move.rest.has_solution(); });
  std::ranges::stable_sort(moves, {}, &FirstMove::cost);
  std::vector<Candidate<std::string>> ranking;
  for (const FirstMove& move : std::span(moves).first(std::min(top, moves.size()))) {
    Candidate<std::string>& line =
        ranking.emplace_back(Candidate<std::string>{move.rest.moves, move.rest.status});
    line.moves.insert(line.moves.begin(), move.text);
    line.cost = first_of(checked(move.cost()));
    if (move.rest.second_cost) line.second_cost = second_of(move.cost());
  }
  return ranking;
}

/// The solution in hand goes first, and stays there unless another is cheaper.
std::vector<FirstMove> first_moves_of(const Position& position, const Result<std::string>& best) {
  const auto first_move = [&](const std::string& text) {
    return FirstMove{text, replay_moves(position, {&text, 1}).cost,
                     total_of({best.lower_bound, 0})};
  };
  std::vector<FirstMove> moves = {first_move(best.moves.front())};
  FirstMove& known = moves.front();
  known.finished = true;
  known.rest = best;
  known.rest.moves.erase(known.rest.moves.begin());
  *known.rest.cost -= first_of(known.own_cost);
  if (best.second_cost) *known.rest.second_cost -= second_of(known.own_cost);
  for (const std::string& text : position.moves()) {
    if (text != best.moves.front()) moves.push_back(first_move(text));
  }
  return moves;
}

}  // namespace

void rank_first_moves(const Position& position, Context& context,
                      const std::function<Result<std::string>(const Position&)>& solve,
                      Result<std::string>& best) {
  const std::size_t top = context.options().top;
  std::vector<FirstMove> moves = first_moves_of(position, best);

  // A poor move needs a deeper search than a good one. So all get a little effort, then more, and
  // most are outclassed before they cost much.
  bool open = true;
  for (std::uint64_t nodes = 1; open && best.stopped_by == Limit::none; nodes *= 8) {
    open = false;
    for (FirstMove& move : moves) {
      if (move.finished || is_outclassed(move, moves, top)) continue;
      best.stopped_by = move.rest.stopped_by == Limit::memory ? Limit::memory : context.reached();
      if (best.stopped_by != Limit::none) break;
      const std::unique_ptr<Position> next = position.clone();
      next->play(move.text);
      const Context::Slice slice(context, 1, nodes);
      move.rest = solve(*next);
      move.at_least = std::max(move.at_least, sum_of(move.own_cost, {move.rest.lower_bound, 0}));
      move.finished = move.rest.stopped_by == Limit::none;
      open = open || !move.finished;
    }
  }

  best.top = best_of(std::move(moves), top);
  best.moves = best.top.front().moves;
  best.cost = best.top.front().cost;
  best.second_cost = best.top.front().second_cost;
  if (best.cost == best.lower_bound && !best.second_cost)
    best.status = best.top.front().status = Status::optimal;
  best.statistics = context.statistics();
}

}  // namespace parproof::detail
