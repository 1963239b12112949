#include "search/score/highest_score.hpp"

#include <algorithm>
#include <cmath>
#include <new>

#include "parproof/detail/facets/refutation.hpp"
#include "parproof/errors.hpp"
#include "search/score/exhaustive.hpp"
#include "search/score/score_beam.hpp"

namespace parproof::detail {
namespace {

class HighestScore {
 public:
  HighestScore(ScoreProblem problem, double branching, Result<Action>& result)
      : problem_(std::move(problem)), branching_(branching), result_(result) {}

  void run(const ScoreAlgorithm& algorithm) {
    const Options& options = problem_.context.options();
    if (!algorithm.proves) {
      run_beam(algorithm.width);
      return;
    }
    // A narrow beam costs next to nothing, and leaves an answer if a limit stops the rest.
    if (!run_beam(1) || (options.any && problem_.moves > 1)) return;
    if (algorithm.automatic && !is_within_reach()) {
      widen_beam();
      return;
    }
    if (problem_.moves > 2 && !run_beam(64)) return;
    attempt("exhaustive", [&] { return search_every_line(problem_); });
  }

 private:
  /// Lines of play that a proof may try unasked: a few minutes of one core, where moves are cheap.
  static constexpr double usual_reach = 2e10;
  static constexpr double lines_a_second = 1e8;
  /// Moves that the widest beam may try unasked: some seconds.
  static constexpr double usual_beam_effort = 1e8;

  [[nodiscard]] bool is_within_reach() const {
    const auto& limit = problem_.context.options().time_limit;
    const double granted = limit ? limit->count() * lines_a_second * problem_.context.threads() : 0;
    return std::pow(branching_, problem_.moves) <= std::max(usual_reach, granted);
  }

  /// Until a limit or, with none, until the usual effort.
  void widen_beam() {
    const Options& options = problem_.context.options();
    const double effort_a_width = branching_ * problem_.moves * static_cast<double>(problem_.top);
    const double widest =
        options.time_limit || options.node_limit ? INT32_MAX : usual_beam_effort / effort_a_width;
    for (std::size_t width = 4; static_cast<double>(width) <= widest && run_beam(width);
         width *= 4) {
      if (problem_.context.statistics().stored >= width) continue;
      // The beam never filled, so lines meet so often that the proof is cheap after all.
      attempt("exhaustive", [&] { return search_every_line(problem_); });
      return;
    }
  }

  bool run_beam(std::size_t width) {
    return attempt("beam", [&] { return search_score_beam(problem_, width); });
  }

  /// Keeps the lines unless those before were better. Returns false when a limit came first.
  bool attempt(const char* name, const std::function<std::vector<ScoredLine>()>& search) {
    Verdict& verdict = result_;
    if (verdict.algorithm.empty()) verdict.algorithm = name;
    try {
      std::vector<ScoredLine> lines = search();
      if (lines.front().score < verdict.score) return true;
      verdict.status = lines.front().status;
      verdict.score = lines.front().score;
      verdict.algorithm = name;
      result_.top = std::move(lines);
    } catch (const Stopped& stop) {
      verdict.stopped_by = stop.limit;
    } catch (const std::bad_alloc&) {
      verdict.stopped_by = Limit::memory;
    }
    return verdict.stopped_by == Limit::none;
  }

  ScoreProblem problem_;
  double branching_;
  Result<Action>& result_;
};

}  // namespace

Result<Action> search_highest_score(const Space& space, Context& context,
                                    const ScoreAlgorithm& algorithm) {
  const auto* scorer = space.facet<ScoreFacet>();
  const int moves = scorer->moves_left(space.start());
  if (moves == no_move_limit) throw UsageError("the highest score needs a limit on the moves");
  ScoredBatch first;
  scorer->expand(space.start(), first.batch, first.points);

  Result<Action> result;
  Verdict& verdict = result;
  verdict.objective = Objective::highest_score;
  if (const auto* refutation = space.facet<RefutationFacet>())
    verdict.reason = refutation->reason();
  if (!verdict.reason.empty()) {
    verdict.relies_on = {"refuting"};
  } else if (space.kind_of(space.start()) == StateKind::failure) {
    verdict.reason = "play is already lost at the start";
  }
  if (!verdict.reason.empty()) {
    verdict.status = Status::unsolvable;
    verdict.algorithm = "inspection";
  } else if (moves <= 0 || first.size() == 0) {
    verdict.status = Status::optimal;
    verdict.score = 0;
    verdict.algorithm = "inspection";
  } else {
    const std::size_t top = std::max<std::size_t>(1, context.options().top);
    HighestScore({*scorer, context, space.start(), moves, top}, first.size(), result)
        .run(algorithm);
  }
  verdict.statistics = context.statistics();
  return result;
}

}  // namespace parproof::detail
