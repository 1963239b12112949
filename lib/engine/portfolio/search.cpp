#include "parproof/detail/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "analysis/chance/openings.hpp"
#include "core/ability_checks.hpp"
#include "parproof/detail/cluster.hpp"
#include "parproof/detail/facets/caveat.hpp"
#include "parproof/detail/facets/costly.hpp"
#include "parproof/detail/facets/refutation.hpp"
#include "parproof/detail/facets/score.hpp"
#include "parproof/errors.hpp"
#include "portfolio/algorithms.hpp"
#include "portfolio/automatic.hpp"
#include "portfolio/cross_check.hpp"
#include "search/astar.hpp"
#include "search/score/highest_score.hpp"

namespace parproof::detail {
namespace {

/// What can be learnt from the start alone. Every search builds on this.
void inspect_start(SearchBounds& bounds) {
  const Space& space = bounds.space();
  const StateKind kind = space.kind_of(space.start());
  if (kind == StateKind::solution) {
    bounds.offer(space.start());
    return;
  }
  check_moves(space, bounds.sample());
  const auto* refutation = space.facet<RefutationFacet>();
  if (std::string reason = refutation != nullptr ? refutation->reason() : ""; !reason.empty()) {
    bounds.refute(std::move(reason), {"refuting"});
  } else if (kind == StateKind::failure) {
    bounds.refute("play is already lost at the start", {});
  } else {
    if (!space.has_costs()) bounds.raise_lower_bound(1, {});
    bounds.prepare_outside_bound();
    bounds.raise_by_heuristic();
  }
  check_against_known_ways(bounds);
}

void take_notes(SearchBounds& bounds, std::span<const std::vector<std::string>> notes) {
  const Space& space = bounds.space();
  bounds.begin_stage("notes");
  for (const std::vector<std::string>& note : notes) {
    limit_met_by([&] {
      if (auto solution = Solution::validate(space, note)) bounds.offer(std::move(*solution));
    });
  }
}

Result<Action> search_for_goal(const Space& space, Context& context, const Algorithm& algorithm,
                               std::span<const std::vector<std::string>> notes) {
  const bool automatic = algorithm.name == "auto";
  SearchBounds bounds(space, context);
  if (run_stage(bounds, automatic ? "inspection" : algorithm.name, inspect_start) == Limit::none) {
    if (automatic && context.options().techniques.notes && !notes.empty())
      take_notes(bounds, notes);
    const auto* costly = space.facet<CostlyFacet>();
    // Helpers, and searches by layers, come back to states that they have expanded.
    if (costly == nullptr || costly->remembers) {
      run_stage(bounds, algorithm.name, algorithm.run);
    } else if (algorithm.name == "bfs") {
      run_stage(bounds, "bfs", search_uniform_cost);
    } else {
      run_stage(bounds, "astar", automatic ? search_costly_space : algorithm.run);
    }
    limit_met_by([&] { check_against_known_ways(bounds); });
  }
  Result<Action> result = bounds.result();
  if (Cluster* cluster = context.cluster())
    result.statistics = cluster->finish(result.stopped_by, result.statistics);
  return result;
}

/// What was ruled out holds for the state space, but not for real play.
void withdraw_proofs(Verdict& verdict, const std::string& caveat) {
  verdict.status = verdict.has_solution() ? Status::bounded : Status::unknown;
  verdict.lower_bound = 0;
  verdict.relies_on.clear();
  verdict.reason = caveat;
}

void check_spreading(const Space& space, const Algorithm& algorithm, const Context& context) {
  if (context.options().disk.folder.empty() && context.cluster() == nullptr) return;
  const auto refuse = [](std::string_view what) {
    throw UsageError(fmt::format("{} cannot use a disk or a cluster", what));
  };
  if (!algorithm.spreads)
    refuse(fmt::format("auto, bfs and bidirectional can, but {}", algorithm.name));
  if (space.abilities().has(Ability::scored)) refuse("a search for the highest score");
  if (space.has_costs()) refuse("a search with costs");
  if (space.facet<CostlyFacet>() != nullptr) refuse("a search with outside rules");
  if (context.options().top != 0) refuse("a ranking of first moves");
}

}  // namespace

void check_algorithm(const Options& options) { parse_algorithm(options); }

bool uses_heuristic(const Options& options) { return parse_algorithm(options).uses_heuristic; }

bool asks_for_proof(const Options& options) {
  return !options.any && parse_algorithm(options).proves;
}

Result<Action> search(const Space& space, Context& context,
                      std::span<const std::vector<std::string>> notes) {
  const Algorithm algorithm = parse_algorithm(context.options());
  if ((space.abilities() & algorithm.needs).names() != algorithm.needs.names()) {
    throw UsageError(fmt::format("{} needs a level that is {}; try --algorithm auto",
                                 algorithm.name, fmt::join(algorithm.needs.names(), " and ")));
  }
  if (space.has_costs() && !algorithm.handles_costs) {
    throw UsageError(fmt::format(
        "{} needs every move to cost one, but this level has costs; try --algorithm astar",
        algorithm.name));
  }
  check_spreading(space, algorithm, context);
  Result<Action> result;
  if (!space.abilities().has(Ability::scored)) {
    result = search_for_goal(space, context, algorithm, notes);
  } else {
    if (space.facet<ScoreFacet>() == nullptr)
      throw UsageError("only a puzzle struct can be scored");
    result =
        space.abilities().has(Ability::chance)
            ? rank_openings(space, context)
            : search_highest_score(space, context,
                                   {algorithm.name == "auto", algorithm.proves, algorithm.width});
    if (!result.top.empty()) result.moves = result.top.front().moves;
    if (context.options().top == 0 && result.status != Status::estimate) result.top.clear();
  }
  if (const auto* caveat = space.facet<CaveatFacet>()) withdraw_proofs(result, caveat->text);
  if (context.options().cross_check) result.cross_checked = cross_check(space, context, result);
  return result;
}

}  // namespace parproof::detail
