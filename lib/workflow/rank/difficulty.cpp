#include "rank/difficulty.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/graph/probes.hpp"
#include "core/search_bounds.hpp"
#include "explore/best_solutions.hpp"

namespace parproof::workflow {
namespace {

/// The expansions that each probe may take.
constexpr std::uint64_t survey_expansions = 300;
constexpr std::uint64_t greedy_expansions = 20'000;
constexpr std::uint64_t best_solutions_expansions = 300'000;

struct Metrics {
  int optimum = 0;
  std::optional<double> choices{};
  std::optional<std::uint64_t> effort{};
  std::optional<double> misleading{};
  std::optional<int> first_fatal{};
  std::optional<double> win_chance{};
  std::string best_solutions{};
};

/// `benchmarks/designers.py fit` gives the first three weights. Looping Dice has neither fatal
/// moves nor chance, so the last two are not fitted. A metric that is open counts as it does in a
/// hard level.
double weigh(const Metrics& metrics) {
  constexpr double choices_weight = 0.25;
  constexpr double effort_weight = 0.3;
  constexpr double misleading_weight = 0.25;
  constexpr double fatal_weight = 0.25;
  constexpr double least_chance = 0.001;
  return std::log2(1.0 + metrics.optimum) +
         (choices_weight * std::log2(1 + metrics.choices.value_or(0))) +
         (effort_weight * std::log2(1 + metrics.effort.value_or(greedy_expansions))) +
         (misleading_weight * metrics.misleading.value_or(0.5)) +
         (metrics.first_fatal ? fatal_weight / std::max(1, *metrics.first_fatal) : 0) -
         std::log2(std::max(least_chance, metrics.win_chance.value_or(1)));
}

double rounded(double value) { return std::round(value * 1000) / 1000; }

void probe(const Outcome& outcome, Options limits, Metrics& metrics) {
  limits.threads = 1;
  {
    detail::Context context(options_for(outcome.loaded, limits));
    const detail::Space space(*outcome.start, context);
    const detail::Surroundings seen = survey_start(space, context, survey_expansions);
    metrics.choices = rounded(seen.choices);
    if (!aims_at_goal(outcome.result.objective)) return;
    metrics.first_fatal = seen.first_fatal;
    metrics.effort = greedy_effort(space, context, greedy_expansions);
  }
  limits = outcome.limits_left(limits);
  const bool is_own_limit = limits.node_limit.value_or(UINT64_MAX) >= best_solutions_expansions;
  if (is_own_limit) limits.node_limit = best_solutions_expansions;
  if (const auto best = BestSolutions::of(outcome, limits)) {
    metrics.misleading = rounded(misleading_share(best->analysis, best->context));
    metrics.best_solutions = best->analysis.optimal_solution_count();
    return;
  }
  const Limit reached = detail::Context(outcome.limits_left(limits)).reached();
  if (reached != Limit::none || !is_own_limit)
    throw detail::Stopped(is_own_limit ? reached : Limit::nodes);
}

}  // namespace

Difficulty difficulty_of(const Outcome& outcome, const Options& limits) {
  const Result<std::string>& result = outcome.result;
  Difficulty difficulty;
  if (result.status == Status::unsolvable) return difficulty;
  Metrics metrics;
  if (!aims_at_goal(result.objective)) {
    metrics.optimum =
        outcome.loaded.level.move_limit ? outcome.loaded.level.move_limit->moves : result.length();
  } else {
    metrics.optimum = result.lower_bound;
  }
  if (result.status == Status::estimate && result.top.front().chance)
    metrics.win_chance = result.top.front().chance->value;
  const Limit limit =
      detail::limit_met_by([&] { probe(outcome, outcome.limits_left(limits), metrics); });
  difficulty.is_partial =
      limit != Limit::none || result.status == Status::unknown || result.status == Status::bounded;
  difficulty.best_solutions = metrics.best_solutions;
  difficulty.value = rounded(weigh(metrics));
  difficulty.metrics = Json::object({{"optimum", metrics.optimum},
                                     {"choices", metrics.choices},
                                     {"effort", metrics.effort},
                                     {"misleading", metrics.misleading},
                                     {"first_fatal", metrics.first_fatal}});
  if (metrics.win_chance) difficulty.metrics.set("win_chance", metrics.win_chance);
  return difficulty;
}

std::vector<std::size_t> out_of_order(std::span<const double> values) {
  // For each length, where the rising run of that length with the least end ends.
  std::vector<std::size_t> ends;
  std::vector<std::size_t> before(values.size(), SIZE_MAX);
  for (std::size_t place = 0; place < values.size(); ++place) {
    const auto longer = std::ranges::upper_bound(ends, values[place], {},
                                                 [&](std::size_t end) { return values[end]; });
    if (longer != ends.begin()) before[place] = longer[-1];
    if (longer == ends.end()) {
      ends.push_back(place);
    } else {
      *longer = place;
    }
  }
  std::vector<std::size_t> strays;
  std::size_t kept = ends.empty() ? SIZE_MAX : ends.back();
  for (std::size_t place = values.size(); place-- > 0;) {
    if (place == kept) {
      kept = before[place];
    } else {
      strays.push_back(place);
    }
  }
  std::ranges::reverse(strays);
  return strays;
}

}  // namespace parproof::workflow
