#include "core/search_bounds.hpp"

#include <algorithm>
#include <new>

#include "parproof/detail/facets/cells.hpp"
#include "parproof/errors.hpp"

namespace parproof::detail {

SearchBounds::SearchBounds(const Space& space, Context& context)
    : space_(space), context_(context) {
  if (!space.abilities().has(Ability::bounded)) return;
  assume("bounded");
  // The bound reads the tables whenever they are ready, even if another level has built them.
  if (space.abilities().has(Ability::abstractable)) assume("abstractable");
}

const LevelSample& SearchBounds::sample() const {
  if (!sample_) sample_.emplace(space_);
  return *sample_;
}

bool SearchBounds::settled() const {
  return is_refuted() || (has_solution() && lower_bound_ >= upper_total()) ||
         (context_.options().any && has_solution());
}

void SearchBounds::prepare_outside_bound() {
  const Options& options = context_.options();
  if (options.heuristic.empty()) return;
  const NamedHeuristic* heuristic =
      options.extensions == nullptr ? nullptr : options.extensions->heuristic(options.heuristic);
  if (heuristic == nullptr)
    throw UsageError("no extension is a heuristic called " + options.heuristic);
  const double began = context_.statistics().seconds;
  const std::vector<Word> goals = space_.goals();
  outside_bound_ = heuristic->prepare(
      cells_of(space_.start()), goals.size() == space_.key_words() ? cells_of(goals) : Cells{});
  assumptions_ = {"heuristic:" + heuristic->name};
  context_.note_setup(context_.statistics().seconds - began);
}

void SearchBounds::lower_bounds(Keys keys, std::span<int> values) const {
  if (!outside_bound_) space_.lower_bounds(keys, values);
  const std::size_t words = space_.key_words();
  for (std::size_t index = 0; index * words < keys.size(); ++index) {
    int& value = values[index];
    if (outside_bound_) value = outside_bound_(cells_of(keys.subspan(index * words, words)));
    value = value == INT_MAX ? dead_end : std::clamp(value, 0, dead_end - 1);
  }
}

void SearchBounds::raise_by_heuristic() {
  int bound = 0;
  lower_bounds(space_.start(), {&bound, 1});
  if (bound == dead_end) {
    refute("the start is a dead end", assumptions_);
  } else {
    start_bound_ = bound;
    raise_lower_bound(bound, assumptions_);
  }
}

Cells SearchBounds::cells_of(Keys key) const {
  if (const auto* cells = space_.facet<CellsFacet>()) return cells->cells_of(key);
  throw UsageError("this puzzle does not show its cells to outside algorithms and heuristics");
}

void SearchBounds::begin_stage(std::string_view name) {
  stage_ = name;
  if (credited_.empty()) credited_ = name;
}

void SearchBounds::before_step(double expansions) {
  if (!seeker || has_solution() || is_refuted()) return;
  std::string stage = stage_;
  seeker(expansions);
  stage_ = std::move(stage);
}

void SearchBounds::raise_lower_total(TotalCost bound, const Basis& basis) {
  // A second proof of the same bound counts if it needs less.
  if (is_refuted() || bound < lower_bound_ ||
      (bound == lower_bound_ && basis.size() >= basis_.size()))
    return;
  basis_ = basis;
  if (bound == lower_bound_) return;
  lower_bound_ = checked(bound);
  credited_ = stage_;
  context_.note_lower_bound(lower_bound());
}

void SearchBounds::refute(std::string reason, Basis basis) {
  refutation_ = std::move(reason);
  basis_ = std::move(basis);
  credited_ = stage_;
}

void SearchBounds::conclude(std::string reason, const Basis& basis) {
  if (has_solution()) {
    raise_lower_total(upper_total(), basis);
  } else {
    refute(std::move(reason), basis);
  }
}

void SearchBounds::offer(Solution solution) {
  if (solution_ && solution.cost() >= solution_->cost()) return;
  solution_ = std::move(solution);
  credited_ = stage_;
}

Result<Action> SearchBounds::result() const {
  Result<Action> result;
  if (space_.aims_at_least_cost()) result.objective = Objective::least_cost;
  if (is_refuted()) {
    result.status = Status::unsolvable;
  } else if (has_solution()) {
    const bool weighted = context_.options().weight != 1 && upper_bound() > 0;
    result.status = lower_bound_ == upper_total() && !weighted ? Status::optimal : Status::bounded;
    result.moves = solution_->actions();
    result.cost = upper_bound();
    if (space_.abilities().has(Ability::two_costs)) result.second_cost = second_of(upper_total());
  }
  result.lower_bound = lower_bound();
  result.reason = refutation_;
  result.relies_on.assign(basis_.begin(), basis_.end());
  result.algorithm = credited_;
  result.stopped_by = settled() ? Limit::none : stopped_by_;
  result.statistics = context_.statistics();
  result.statistics.counters = counters_;
  result.statistics.generated_onward = onward_;
  result.statistics.start_bound = start_bound_;
  return result;
}

Limit limit_met_by(const std::function<void()>& work) {
  try {
    work();
  } catch (const Stopped& stop) {
    return stop.limit;
  } catch (const std::bad_alloc&) {
    return Limit::memory;
  }
  return Limit::none;
}

Limit run_stage(SearchBounds& bounds, std::string_view name,
                const std::function<void(SearchBounds&)>& stage) {
  if (bounds.settled()) return Limit::none;
  bounds.begin_stage(name);
  const Limit limit = limit_met_by([&] { stage(bounds); });
  if (limit != Limit::none) bounds.note_stop(limit);
  return limit;
}

}  // namespace parproof::detail
