#pragma once

#include <climits>
#include <string>
#include <string_view>

#include "parproof/detail/search.hpp"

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

  /// Whether the question that was asked has its answer.
  [[nodiscard]] bool settled() const;

  /// Names the stage that gets the credit for what is learnt from now on.
  void begin_stage(std::string_view name);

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
  Trail solution_;
  std::string refutation_;
  std::string stage_;
  std::string credited_;
  Limit stopped_by_ = Limit::none;
};

}  // namespace parproof::detail
