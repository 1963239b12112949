#include "techniques/cover/cover_search.hpp"

#include <algorithm>
#include <climits>

#include "parproof/detail/facets/cover.hpp"
#include "techniques/cover/pass.hpp"
#include "techniques/cover/schedule.hpp"

namespace parproof::detail {
namespace {

/// What is known about one cover, and which pass to run on it next.
class CoverTask {
 public:
  /// More than any plan costs.
  static constexpr int endless = 1 << 14;

  CoverTask(std::unique_ptr<const Cover> cover, Context& context)
      : cover_(std::move(cover)), plans_(cover_->outline().labels) {
    const auto is_hopeful = [&](const Cover::Seed& seed) {
      return cover_->rate(seed.part.data(), seed.label, least_).has_value();
    };
    while (least_ < endless && std::ranges::none_of(cover_->outline().seeds, is_hopeful)) {
      context.check();
      ++least_;
    }
  }

  [[nodiscard]] const Cover& cover() const { return *cover_; }
  [[nodiscard]] const std::optional<Plan>& plan(int label) const { return plans_[label]; }
  [[nodiscard]] std::uint64_t work() const { return exhaustive_work_ + narrow_work_; }
  [[nodiscard]] bool finished() const { return finished_ || least_ == endless; }

  [[nodiscard]] int upper_bound(int label) const {
    return plans_[label] ? static_cast<int>(plans_[label]->size()) : endless;
  }
  [[nodiscard]] int lower_bound(int label) const {
    return finished_ ? std::min(upper_bound(label), least_ + 1) : least_;
  }

  /// Runs one pass. Narrow ones get their share first, since it is far cheaper to find a solution
  /// than to meet it in a proof.
  void advance(Context& context) {
    const bool narrow =
        least_ < best_ && can_narrow_ &&
        (best_ == endless || static_cast<double>(narrow_work_) < narrow_share * expected_work_);
    if (narrow) {
      run_narrow(context);
    } else {
      run_exhaustive(context);
    }
  }

 private:
  /// Narrow passes may do this part of the work that the next exhaustive one is expected to take.
  static constexpr double narrow_share = 0.25;
  static constexpr std::size_t least_sides = 64;

  /// Each part that is kept grows to every label, so with many labels the first pass keeps fewer.
  [[nodiscard]] std::size_t first_width() const {
    return std::clamp(24 / cover_->outline().labels, 1, 4);
  }

  void run_exhaustive(Context& context) {
    PassOutcome outcome = run_pass(*cover_, {.cost = least_}, context);
    const auto work = static_cast<double>(outcome.work + 1);
    expected_work_ = work * std::clamp(work / last_work_, 2.0, 10.0);
    last_work_ = work;
    exhaustive_work_ += outcome.work;
    learn(std::move(outcome), least_);
  }

  /// Passes without joins are much cheaper, so each kind is widened in turn to keep them level.
  void run_narrow(Context& context) {
    const bool joining = cover_->outline().joining && joining_.work < plain_.work;
    Narrowing& kind = joining ? joining_ : plain_;
    const PassLimits limits{best_ - 1, kind.width, joining ? std::max(kind.width, least_sides) : 0};
    try {
      PassOutcome outcome = run_pass(*cover_, limits, context);
      // The width counts too, so that passes which run out of parts still give way to others.
      narrow_work_ += outcome.work + kind.width;
      kind.work += outcome.work + kind.width;
      kind.width *= 2;
      learn(std::move(outcome), limits.cost);
    } catch (const Stopped& stop) {
      if (stop.limit != Limit::memory) throw;
      can_narrow_ = false;
    }
  }

  void learn(PassOutcome outcome, int limit) {
    for (PassOutcome::Solution& solution : outcome.solutions) {
      const auto cost = static_cast<int>(solution.plan.size());
      best_ = std::min(best_, cost);
      if (cost < upper_bound(solution.label)) plans_[solution.label] = std::move(solution.plan);
    }
    if (!outcome.exhaustive) return;
    finished_ = !outcome.solutions.empty();
    least_ = finished_ ? best_ : limit + 1;
  }

  struct Narrowing {
    std::size_t width;
    std::uint64_t work = 0;
  };

  std::unique_ptr<const Cover> cover_;
  std::vector<std::optional<Plan>> plans_;  // The cheapest for each label.
  // The least cost with any label lies between these.
  int least_ = 0;
  int best_ = endless;
  bool finished_ = false;  // Every label's cost is known.

  Narrowing plain_{first_width()};
  Narrowing joining_{first_width()};
  bool can_narrow_ = true;
  std::uint64_t narrow_work_ = 0;
  std::uint64_t exhaustive_work_ = 0;
  double last_work_ = 1;
  double expected_work_ = 0;
};

class CoverSearch {
 public:
  explicit CoverSearch(SearchBounds& bounds) : bounds_(bounds) {
    for (auto& cover : bounds.space().facet<CoverFacet>()->covers())
      tasks_.emplace_back(std::move(cover), bounds.context());
    const Cover::Outline& outline = tasks_.at(0).cover().outline();
    for (int label = 0; label < outline.labels; ++label) {
      if (outline.goal_label.value_or(label) == label) labels_.push_back(label);
    }
  }

  void run() {
    const auto urgency = [](const CoverTask& task) {
      return task.finished() ? UINT64_MAX : task.work();
    };
    for (report(); !bounds_.settled(); report()) {
      CoverTask& task = *std::ranges::min_element(tasks_, {}, urgency);
      if (task.finished()) return;
      bounds_.context().check();
      task.advance(bounds_.context());
    }
  }

 private:
  [[nodiscard]] int total(int label, int (CoverTask::*bound)(int) const) const {
    int sum = 0;
    for (const CoverTask& task : tasks_)
      sum = std::min(sum + (task.*bound)(label), CoverTask::endless);
    return sum;
  }

  void report() {
    int least = INT_MAX;
    for (const int label : labels_) {
      least = std::min(least, total(label, &CoverTask::lower_bound));
      const int cost = total(label, &CoverTask::upper_bound);
      if (cost < std::min(bounds_.upper_bound(), CoverTask::endless)) play(label);
    }
    bounds_.raise_lower_bound(least, {"covering"});
  }

  void play(int label) {
    const Space& space = bounds_.space();
    KeyPath path = space.start();
    for (const CoverTask& task : tasks_) {
      if (!play_plan(task.cover(), *task.plan(label), space.key_words(), path, bounds_.context())) {
        return;
      }
    }
    bounds_.offer(std::move(path));
  }

  SearchBounds& bounds_;
  std::vector<CoverTask> tasks_;
  std::vector<int> labels_;  // Those in which the game may end.
};

}  // namespace

void search_covers(SearchBounds& bounds) {
  if (bounds.space().facet<CoverFacet>() != nullptr) CoverSearch(bounds).run();
}

}  // namespace parproof::detail
