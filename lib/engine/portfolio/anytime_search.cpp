#include "portfolio/anytime_search.hpp"

#include "search/beam.hpp"
#include "search/shorten.hpp"

namespace parproof::detail {

Limit AnytimeSearch::test_solvability() {
  if (decided_ || bounds_.has_solution() || !bounds_.context().options().techniques.groups ||
      bounds_.space().facet<GroupFacet>() == nullptr) {
    return Limit::none;
  }
  const Limit limit = run_stage(bounds_, "group", [&](SearchBounds& bounds) {
    group_.emplace(bounds);
    group_->decide();
  });
  decided_ = limit == Limit::none;
  return limit;
}

Limit AnytimeSearch::improve() {
  const std::size_t width = std::exchange(width_, width_ * widening);
  test_solvability();
  if (decided_ && !bounds_.has_solution()) {
    run_stage(bounds_, "group",
              [&](SearchBounds& /*bounds*/) { group_->construct(width * group_work_a_width); });
  }
  const Limit limit = run_stage(bounds_, "beam", [&](SearchBounds& bounds) {
    search_beam(bounds, {width, width * states_a_width});
  });
  if (limit != Limit::none || !bounds_.has_solution() || bounds_.space().has_costs()) return limit;
  return run_stage(bounds_, "shortening",
                   [&](SearchBounds& bounds) { shorten_solution(bounds, width * states_a_width); });
}

}  // namespace parproof::detail
