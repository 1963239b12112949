#pragma once

#include <climits>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "core/level_sample.hpp"
#include "core/validation.hpp"
#include "parproof/result.hpp"
#include "parproof/search.hpp"

namespace parproof::detail {

/// The abilities and techniques that a claim rests on, in the words of `relies_on`.
using Basis = std::set<std::string>;

/// What is known about one level: the pair of bounds that every stage of a search tightens.
/// For one thread at a time.
class SearchBounds {
 public:
  static constexpr int no_solution = INT_MAX;

  /// The heuristic's value for a dead end. No value is greater, so a depth can be added to any.
  static constexpr int dead_end = (INT_MAX / 4) + 1;

  SearchBounds(const Space& space, Context& context);

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] Context& context() const { return context_; }

  /// Made when it is first asked for.
  [[nodiscard]] const LevelSample& sample() const;

  /// The two bounds, and their first costs alone.
  [[nodiscard]] TotalCost lower_total() const { return lower_bound_; }
  [[nodiscard]] TotalCost upper_total() const { return solution_ ? solution_->cost() : too_costly; }
  [[nodiscard]] int lower_bound() const { return first_of(lower_bound_); }
  [[nodiscard]] int upper_bound() const { return first_of(upper_total()); }
  [[nodiscard]] bool has_solution() const { return solution_.has_value(); }
  [[nodiscard]] const Solution& solution() const { return *solution_; }
  [[nodiscard]] bool is_refuted() const { return !refutation_.empty(); }

  /// Of the lower bound or the refutation.
  [[nodiscard]] const Basis& basis() const { return basis_; }

  /// Whether the question that was asked has its answer.
  [[nodiscard]] bool settled() const;

  /// Readies the outside heuristic that the options name, if any. It then gives all bounds.
  void prepare_outside_bound();
  [[nodiscard]] bool has_outside_bound() const { return outside_bound_ != nullptr; }

  /// The heuristic, from 0 to `dead_end`. Any threads.
  void lower_bounds(Keys keys, std::span<int> values) const;
  void raise_by_heuristic();

  /// The basis of any claim that uses the heuristic.
  [[nodiscard]] const Basis& assumptions() const { return assumptions_; }
  void assume(std::string word) { assumptions_.insert(std::move(word)); }

  /// Throws `UsageError` where there are none.
  [[nodiscard]] Cells cells_of(Keys key) const;

  /// Names the stage that gets the credit for what is learnt from now on.
  void begin_stage(std::string_view name);

  /// Only for a stage that has ruled out everything cheaper.
  void raise_lower_total(TotalCost bound, const Basis& basis);
  void raise_lower_bound(int bound, const Basis& basis) {
    raise_lower_total(total_of({std::max(bound, 0), 0}), basis);
  }

  /// Only for a stage that has ruled out every solution.
  void refute(std::string reason, Basis basis);

  /// For a stage that has ruled out every solution but those that it offered.
  void conclude(std::string reason, const Basis& basis);

  /// Keeps a solution if it is the best so far.
  void offer(Solution solution);
  void offer(KeyPath path) { offer(Solution::validate(space_, std::move(path))); }

  void count(const std::string& name, std::uint64_t amount) { counters_[name] += amount; }
  void count_onward(std::uint64_t states) { onward_ = onward_.value_or(0) + states; }
  void note_stop(Limit limit) { stopped_by_ = limit; }

  [[nodiscard]] Result<Action> result() const;

  /// Exact searches call this between steps, with about how many states the next one expands. While
  /// there is no solution it runs `seeker`, which may settle the question.
  void before_step(double expansions);
  std::function<void(double expansions)> seeker;

  /// The memory of the pattern databases, while the search is charged for them.
  std::optional<Reservation> tables;

 private:
  const Space& space_;
  Context& context_;
  mutable std::optional<LevelSample> sample_;
  NamedHeuristic::Bound outside_bound_;
  Basis assumptions_;
  TotalCost lower_bound_ = 0;
  std::optional<int> start_bound_;
  std::string refutation_;
  Basis basis_;
  std::optional<Solution> solution_;
  std::map<std::string, std::uint64_t> counters_;
  std::optional<std::uint64_t> onward_;
  std::string stage_;
  std::string credited_;
  Limit stopped_by_ = Limit::none;
};

/// Returns the limit that stopped some work, if one did.
Limit limit_met_by(const std::function<void()>& work);

/// Runs one stage unless the question is settled. Returns the limit that stopped it, if one did.
Limit run_stage(SearchBounds& bounds, std::string_view name,
                const std::function<void(SearchBounds&)>& stage);

}  // namespace parproof::detail
