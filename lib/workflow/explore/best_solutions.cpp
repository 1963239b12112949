#include "explore/best_solutions.hpp"

#include <charconv>

#include "analysis/graph/near_solutions.hpp"
#include "core/search_bounds.hpp"

namespace parproof::workflow {

std::unique_ptr<BestSolutions> BestSolutions::of(const Outcome& outcome, const Options& limits) {
  std::unique_ptr<BestSolutions> best;
  if (outcome.result.status != Status::optimal || !aims_at_goal(outcome.result.objective))
    return best;
  detail::limit_met_by([&] {
    best = std::make_unique<BestSolutions>(*outcome.start, *outcome.result.cost,
                                           options_for(outcome.loaded, limits));
  });
  if (best && best->map.stopped_by() != Limit::none) best.reset();
  return best;
}

BestSolutions::BestSolutions(const Position& start, int optimum, const Options& limits)
    : context(limits),
      space(start, context),
      map(detail::map_near_solutions(space, context, optimum, 0)),
      analysis(map, context) {}

Json count_json(const std::string& digits) {
  std::int64_t count = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), count);
  return read.ec == std::errc{} ? Json(count) : Json(digits);
}

}  // namespace parproof::workflow
