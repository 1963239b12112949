#include "portfolio/first_moves.hpp"

#include <algorithm>
#include <utility>

namespace parproof::detail {
namespace {

struct FirstMove {
  std::string text;
  /// For the position after it.
  Result<std::string> rest{};
  bool finished = false;
};

/// Whether enough other moves are known to be at least as good as this one can be.
bool is_outclassed(const FirstMove& move, const std::vector<FirstMove>& moves, std::size_t top) {
  return std::cmp_greater_equal(
      std::ranges::count_if(moves,
                            [&](const FirstMove& other) {
                              return other.finished && other.rest.has_solution() &&
                                     other.rest.length() <= move.rest.lower_bound;
                            }),
      top);
}

std::vector<Candidate<std::string>> best_of(const std::vector<FirstMove>& moves, std::size_t top) {
  std::vector<Candidate<std::string>> ranking;
  for (const FirstMove& move : moves) {
    if (!move.rest.has_solution()) continue;
    ranking.push_back({move.rest.moves, move.rest.status});
    ranking.back().moves.insert(ranking.back().moves.begin(), move.text);
  }
  std::ranges::stable_sort(ranking, {}, [](const auto& line) { return line.moves.size(); });
  ranking.resize(std::min(top, ranking.size()));
  return ranking;
}

}  // namespace

void rank_first_moves(const Position& position, Context& context,
                      const std::function<Result<std::string>(const Position&)>& solve,
                      Result<std::string>& best) {
  const std::size_t top = context.options().top;
  // The solution in hand goes first, and stays there unless another is shorter.
  std::vector<FirstMove> moves = {{best.moves.front(), best, true}};
  moves.front().rest.moves.erase(moves.front().rest.moves.begin());
  for (std::string& text : position.moves()) {
    if (text == best.moves.front()) continue;
    moves.push_back({std::move(text)});
    moves.back().rest.lower_bound = best.lower_bound - 1;
  }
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
      const int known_bound = move.rest.lower_bound;
      move.rest = solve(*next);
      move.rest.lower_bound = std::max(move.rest.lower_bound, known_bound);
      move.finished = move.rest.stopped_by == Limit::none;
      open = open || !move.finished;
    }
  }
  best.top = best_of(moves, top);
  best.moves = best.top.front().moves;
  if (best.length() == best.lower_bound) best.status = best.top.front().status = Status::optimal;
  best.statistics = context.statistics();
}

}  // namespace parproof::detail
