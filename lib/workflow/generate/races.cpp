#include "generate/races.hpp"

#include <cmath>
#include <set>

#include "analysis/chance/exact_odds.hpp"
#include "analysis/chance/expectations.hpp"

namespace parproof::workflow {
namespace {

/// Infinite for a race that may never end.
double mean_turns_of(const Race& race, detail::Context& context) {
  try {
    return exact_odds(race, context, detail::Detail::mean_and_wins).mean.value_or(INFINITY);
  } catch (const detail::Imprecise&) {
    return INFINITY;
  }
}

/// Deals a board, and keeps each change that brings its mean nearer.
std::optional<NewRace> approach_mean(const Race& model, const RaceRequest& request, Random& random,
                                     detail::Context& context) {
  constexpr int most_vain_changes = 300;
  const auto distance = [&](double mean) { return std::abs(std::log(mean / request.mean_turns)); };
  std::unique_ptr<Race> race = model.dealt(request.features, random);
  double mean = mean_turns_of(*race, context);
  for (int vain = 0; std::abs(mean - request.mean_turns) > 0.01 * request.mean_turns; ++vain) {
    if (vain == most_vain_changes || race->features().empty()) return std::nullopt;
    std::unique_ptr<Race> changed = race->varied(random);
    const double changed_mean = mean_turns_of(*changed, context);
    if (distance(changed_mean) > distance(mean)) continue;
    if (distance(changed_mean) < distance(mean) - 1e-4) vain = 0;
    race = std::move(changed);
    mean = changed_mean;
  }
  return NewRace{race->start()->level_text(), mean};
}

}  // namespace

std::vector<NewRace> generate_races(const Race& model, const RaceRequest& request,
                                    std::size_t count, const Options& limits) {
  constexpr int most_failures = 10;
  detail::Context context(limits);
  Random random(limits.seed);
  std::set<std::string> known = {model.start()->level_text()};
  std::vector<NewRace> races;
  try {
    for (int failures = 0; races.size() < count && failures < most_failures;) {
      const std::optional<NewRace> race = approach_mean(model, request, random, context);
      const bool is_new = race && known.insert(race->text).second;
      if (is_new) races.push_back(*race);
      failures = is_new ? 0 : failures + 1;
    }
  } catch (const detail::Stopped& stop) {
    if (stop.limit == Limit::memory && races.empty())
      throw UsageError("these rules give more positions than the memory limit allows");
  }
  return races;
}

}  // namespace parproof::workflow
