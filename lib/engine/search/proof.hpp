#pragma once

#include <climits>
#include <functional>
#include <string>
#include <string_view>

#include "parproof/detail/search.hpp"
#include "parproof/search.hpp"

namespace parproof::detail {

/// What is known about one level: the pair of bounds that every stage of a search tightens.
/// For one thread at a time.
class Proof {
 public:
  static constexpr int no_solution = INT_MAX;

  Proof(const Space& space, Context& context) : space_(space), context_(context) {}

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] Context& context() const { return context_; }

  [[nodiscard]] int lower_bound() const { return lower_bound_; }
  [[nodiscard]] int upper_bound() const;
  [[nodiscard]] bool has_solution() const { return !solution_.empty(); }
  [[nodiscard]] const Trail& solution() const { return solution_; }

  /// Readies the tables of the level's patterns, unless an outside heuristic stands in for them.
  void prepare_tables();

  /// Readies the outside heuristic that the options name, if any. It then gives all bounds.
  void prepare_outside_bound();
  [[nodiscard]] bool has_outside_bound() const { return outside_bound_ != nullptr; }

  /// Like the space's. Any threads. `cells_of` throws `UsageError` where there are none.
  void lower_bounds(Keys keys, std::span<int> bounds) const;
  [[nodiscard]] Cells cells_of(Keys key) const;

  void count(const std::string& name, std::uint64_t amount) { counters_[name] += amount; }

  /// Whether the question that was asked has its answer.
  [[nodiscard]] bool settled() const;

  /// Names the stage that gets the credit for what is learnt from now on.
  void begin_stage(std::string_view name);
  [[nodiscard]] const std::string& stage() const { return stage_; }

  /// Only for a stage that has ruled out everything shorter.
  void raise_lower_bound(int bound);

  /// Keeps a solution if it is the shortest so far.
  void offer(Trail solution);

  /// Only for a stage that has ruled out every solution.
  void refute(std::string reason);

  void note_stop(Limit limit) { stopped_by_ = limit; }

  [[nodiscard]] Finding finding() const;

 private:
  const Space& space_;
  Context& context_;
  int lower_bound_ = 0;
  std::optional<Reservation> tables_;
  NamedHeuristic::Bound outside_bound_;
  std::map<std::string, std::uint64_t> counters_;
  Trail solution_;
  std::string refutation_;
  std::string stage_;
  std::string credited_;
  Limit stopped_by_ = Limit::none;
};

/// Runs one stage unless the proof is settled. Returns the limit that stopped it, if one did.
Limit run_stage(Proof& proof, std::string_view name, const std::function<void(Proof&)>& stage);

}  // namespace parproof::detail
