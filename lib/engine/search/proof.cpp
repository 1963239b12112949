#include "search/proof.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <stdexcept>

#include "parproof/errors.hpp"
#include "pattern/pattern_builder.hpp"

namespace parproof::detail {

int Proof::upper_bound() const {
  return has_solution() ? static_cast<int>(solution_.size() / space_.key_words()) - 1 : no_solution;
}

void Proof::prepare_tables() {
  if (tables_ || outside_bound_) return;
  const Patterns patterns = space_.patterns();
  if (patterns.empty()) return;
  tables_.emplace(PatternBuilder::prepare(patterns, context_));
  std::array<int, 1> bound{};
  lower_bounds(space_.start(), bound);
  raise_lower_bound(bound[0]);
}

void Proof::prepare_outside_bound() {
  const Options& options = context_.options();
  if (options.heuristic.empty()) return;
  const NamedHeuristic* heuristic =
      options.extensions == nullptr ? nullptr : options.extensions->heuristic(options.heuristic);
  if (heuristic == nullptr)
    throw UsageError("no extension is a heuristic called " + options.heuristic);
  const double began = context_.statistics().seconds;
  const std::vector<Word> goals =
      space_.abilities().has(Ability::reversible) ? space_.goals() : std::vector<Word>{};
  outside_bound_ = heuristic->prepare(
      cells_of(space_.start()), goals.size() == space_.key_words() ? cells_of(goals) : Cells{});
  context_.note_setup(context_.statistics().seconds - began);
}

void Proof::lower_bounds(Keys keys, std::span<int> bounds) const {
  if (!outside_bound_) space_.lower_bounds(keys, bounds);
  const std::size_t words = space_.key_words();
  for (std::size_t index = 0; index * words < keys.size(); ++index) {
    if (outside_bound_)
      bounds[index] = outside_bound_(space_.cells_of(keys.subspan(index * words, words)));
    // `INT_MAX` is a true bound for a dead end, but a depth must be added to it.
    bounds[index] = std::clamp(bounds[index], 0, no_solution / 4);
  }
}

Cells Proof::cells_of(Keys key) const {
  try {
    return space_.cells_of(key);
  } catch (const std::logic_error&) {
    throw UsageError("this puzzle does not show its cells to outside algorithms and heuristics");
  }
}

bool Proof::settled() const {
  return !refutation_.empty() || lower_bound_ >= upper_bound() ||
         (context_.options().any && has_solution());
}

void Proof::begin_stage(std::string_view name) {
  stage_ = name;
  if (credited_.empty()) credited_ = name;
}

void Proof::raise_lower_bound(int bound) {
  if (bound <= lower_bound_) return;
  lower_bound_ = bound;
  credited_ = stage_;
  context_.note_lower_bound(bound);
}

void Proof::offer(Trail solution) {
  if (has_solution() && solution.size() >= solution_.size()) return;
  solution_ = std::move(solution);
  credited_ = stage_;
}

void Proof::refute(std::string reason) {
  refutation_ = std::move(reason);
  credited_ = stage_;
}

Finding Proof::finding() const {
  if (has_solution() && (!refutation_.empty() || lower_bound_ > upper_bound())) {
    throw std::logic_error("a solution contradicts a proof, so an ability of the puzzle is wrong");
  }
  Verdict verdict;
  if (!refutation_.empty()) {
    verdict.status = Status::unsolvable;
  } else if (has_solution()) {
    const bool weighted = context_.options().weight != 1 && upper_bound() > 0;
    verdict.status = lower_bound_ == upper_bound() && !weighted ? Status::optimal : Status::bounded;
  }
  verdict.lower_bound = lower_bound_;
  verdict.reason = refutation_;
  verdict.algorithm = credited_;
  verdict.stopped_by = settled() ? Limit::none : stopped_by_;
  verdict.statistics = context_.statistics();
  verdict.statistics.counters = counters_;
  return {verdict, solution_};
}

Limit run_stage(Proof& proof, std::string_view name, const std::function<void(Proof&)>& stage) {
  if (proof.settled()) return Limit::none;
  proof.begin_stage(name);
  Limit limit = Limit::none;
  try {
    stage(proof);
  } catch (const Stopped& stop) {
    limit = stop.limit;
  } catch (const std::bad_alloc&) {
    limit = Limit::memory;
  }
  if (limit != Limit::none) proof.note_stop(limit);
  return limit;
}

}  // namespace parproof::detail
