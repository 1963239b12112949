#include "search/score/exhaustive.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "parproof/detail/parallel.hpp"
#include "search/score/score_table.hpp"

namespace parproof::detail {
namespace {

/// One thread's depth-first search.
class alignas(64) ScoreDfs {
 public:
  ScoreDfs(const ScoreProblem& problem, ScoreTable& table) : problem_(problem), table_(table) {}

  /// Call it on the thread that will search.
  ScoreDfs& on_this_thread() {
    stack_ = StackGuard();
    return *this;
  }

  std::int64_t best_score(Keys key, int moves) {
    if (moves == 0) return 0;
    if (const auto known = table_.find(key.data(), moves)) return *known;
    if (moves == 1) problem_.context.claim(1);
    const std::int64_t score =
        moves == 1 ? problem_.scorer.best_points(key) : best_move(key, moves).score;
    table_.keep(key.data(), moves, score);
    return score;
  }

  /// Appends the moves that make `best_score`. The table has most of what this asks for.
  void follow_best(Key key, int moves, std::vector<std::uint32_t>& line) {
    for (; moves > 0; --moves) {
      const std::optional<std::uint32_t> choice = best_move(key, moves).choice;
      if (!choice) return;
      line.push_back(*choice);
      std::ranges::copy(batch_for(moves).key(*choice), key.begin());
    }
  }

 private:
  struct Best {
    std::optional<std::uint32_t> choice;
    std::int64_t score = 0;
  };

  ScoredBatch& batch_for(int moves) {
    const auto depth = static_cast<std::size_t>(problem_.moves - moves);
    if (batches_.size() <= depth) batches_.resize(depth + 1);
    return batches_[depth];
  }

  Best best_move(Keys key, int moves) {
    stack_.check();
    ScoredBatch& next = batch_for(moves);
    next.fill(problem_, key);
    Best best;
    for (std::uint32_t choice = 0; choice < next.size(); ++choice) {
      const std::int64_t score = next.points[choice] + best_score(next.key(choice), moves - 1);
      if (!best.choice || score > best.score) best = {choice, score};
    }
    return best;
  }

  const ScoreProblem& problem_;
  ScoreTable& table_;
  StackGuard stack_;
  std::deque<ScoredBatch> batches_;  // By depth. Growing must not move those in use.
};

}  // namespace

std::vector<ScoredLine> search_every_line(const ScoreProblem& problem) {
  Context& context = problem.context;
  ScoredBatch first;
  first.fill(problem, problem.start);
  ScoreTable table(problem.start.size(), 1024 + (2 * std::pow(first.size(), problem.moves - 1)),
                   context.memory());
  std::vector<ScoreDfs> searches(context.threads(), ScoreDfs(problem, table));
  std::vector<ScoredLine> lines(first.size());
  context.note_depth(problem.moves);
  parallel_for(context.threads(), lines.size(), [&](unsigned worker, std::size_t choice) {
    lines[choice] = {.moves = {static_cast<std::uint32_t>(choice)},
                     .status = Status::optimal,
                     .score = first.points[choice] + searches[worker].on_this_thread().best_score(
                                                         first.key(choice), problem.moves - 1)};
    context.note_stored(table.size());
    return true;
  });
  std::ranges::stable_sort(lines, std::greater{},
                           [](const ScoredLine& line) { return *line.score; });
  lines.resize(std::min(lines.size(), problem.top));
  parallel_for(context.threads(), lines.size(), [&](unsigned worker, std::size_t index) {
    const Keys key = first.key(lines[index].moves[0]);
    searches[worker].on_this_thread().follow_best({key.begin(), key.end()}, problem.moves - 1,
                                                  lines[index].moves);
    return true;
  });
  return lines;
}

}  // namespace parproof::detail
