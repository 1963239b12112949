#include "search/proof.hpp"

#include <stdexcept>

namespace parproof::detail {

int Proof::upper_bound() const {
  return has_solution() ? static_cast<int>(solution_.size() / space_.key_words()) - 1 : no_solution;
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
    verdict.status = lower_bound_ == upper_bound() ? Status::optimal : Status::bounded;
  }
  verdict.lower_bound = lower_bound_;
  verdict.reason = refutation_;
  verdict.algorithm = credited_;
  verdict.stopped_by = settled() ? Limit::none : stopped_by_;
  verdict.statistics = context_.statistics();
  return {verdict, solution_};
}

}  // namespace parproof::detail
