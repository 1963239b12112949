#include "portfolio/anytime_search.hpp"

#include "search/beam.hpp"
#include "search/novelty.hpp"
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

Limit AnytimeSearch::try_next_width(std::size_t factor) {
  const std::size_t width = std::exchange(width_, width_ * factor);
  test_solvability();
  if (decided_ && !bounds_.has_solution()) {
    run_stage(bounds_, "group",
              [&](SearchBounds& /*bounds*/) { group_->construct(width * group_work_a_width); });
  }
  const std::uint64_t before = bounds_.context().statistics().expanded;
  const Limit limit = run_stage(bounds_, "beam", [&](SearchBounds& bounds) {
    search_beam(bounds, {width, width * states_a_width});
  });
  by_beams_ += bounds_.context().statistics().expanded - before;
  if (limit != Limit::none || !bounds_.has_solution() || bounds_.space().has_costs()) return limit;
  return run_stage(bounds_, "shortening",
                   [&](SearchBounds& bounds) { shorten_solution(bounds, width * states_a_width); });
}

void AnytimeSearch::take_turns(double exact_cost) {
  const Abilities abilities = bounds_.space().abilities();
  // With nothing to go by, exact search is as good a way to a solution as any.
  if (!abilities.has(Ability::guided) && !abilities.has(Ability::bounded)) return;
  const Options& options = bounds_.context().options();
  if (options.node_limit) exact_cost = 1;
  // With no limit the caller waits for the proof, which an early solution seldom hastens.
  constexpr double share_without_limit = 1.0 / 64;
  if (!options.node_limit && !options.time_limit) exact_cost *= share_without_limit;
  bounds_.seeker = [this, exact_cost](double next) {
    if (has_room_ && has_waited(next)) catch_up(next, exact_cost);
  };
}

/// Most levels are proved before a turn would be due.
bool AnytimeSearch::has_waited(double expansions) const {
  constexpr double expansions_alone = 500'000;
  constexpr double share_alone = 0.1;
  const Options& options = bounds_.context().options();
  const Statistics spent = bounds_.context().statistics();
  expansions += static_cast<double>(spent.expanded);
  return expansions > expansions_alone ||
         (options.node_limit &&
          expansions > share_alone * static_cast<double>(*options.node_limit)) ||
         (options.time_limit && spent.seconds > share_alone * options.time_limit->count());
}

/// Work is counted in expansions and not in time, so that one thread always gives the same moves.
/// Each search starts afresh, with twice the room of the last.
void AnytimeSearch::catch_up(double exact_expansions, double exact_cost) {
  constexpr double most_share = 0.5;
  Context& context = bounds_.context();
  const Space& space = bounds_.space();
  const auto sought = [&] { return static_cast<double>(by_beams_ + by_novelty_); };
  const double owed = exact_cost * (static_cast<double>(context.statistics().expanded) - sought() +
                                    exact_expansions);
  const bool has_novelty = space.abilities().has(Ability::guided) &&
                           !space.abilities().has(Ability::reversible) && !space.has_costs();
  const Context::Slice slice(context, most_share);
  while (has_room_ && sought() < owed && !bounds_.has_solution() && !bounds_.settled() &&
         context.reached() == Limit::none) {
    if (!has_novelty || by_novelty_ >= by_beams_) {
      has_room_ = try_next_width(2) != Limit::memory;
      continue;
    }
    const std::uint64_t allowed = by_beams_ - by_novelty_;
    const Context::Slice turn(context, 1, allowed);
    run_stage(bounds_, "novelty", search_by_novelty);
    by_novelty_ += allowed;
  }
}

}  // namespace parproof::detail
