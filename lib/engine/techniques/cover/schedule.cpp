#include "techniques/cover/schedule.hpp"

#include <set>

#include "techniques/cover/superset_index.hpp"

namespace parproof::detail {
namespace {

class Scheduler {
 public:
  Scheduler(const Cover& cover, const Plan& plan, KeyPath& path, Context& context)
      : cover_(cover),
        plan_(plan),
        path_(path),
        context_(context),
        awaited_(plan.size()),
        held_(cover.outline().joining ? cover.outline().words : 0) {
    for (const PlanStep& step : plan) {
      if (step.next != PlanStep::none) ++awaited_[step.next];
    }
  }

  bool play_from(const Key& state, std::size_t left) {
    if (left == 0) return true;
    Key situation = state;
    situation.insert(situation.end(), awaited_.begin(), awaited_.end());
    if (failed_.size() >= most_failures || failed_.contains(situation)) return false;
    for (std::size_t number = plan_.size(); number-- != 0;) {
      if (awaited_[number] == 0 && play_step(number, state, left)) return true;
    }
    context_.check();
    failed_.insert(std::move(situation));
    return false;
  }

 private:
  static constexpr std::size_t most_failures = 20'000;

  bool play_step(std::size_t number, const Key& state, std::size_t left) {
    const PlanStep& step = plan_[number];
    Key next = state;
    cover_.perform(next.data(), step.site, step.action, held_.data());
    if (!is_subset(Width<>{held_.size()}, step.set.data(), held_.data())) return false;

    const std::size_t size = path_.size();
    if (next != state) path_.insert(path_.end(), next.begin(), next.end());
    count_as_played(number, 1);
    if (play_from(next, left - 1)) return true;
    count_as_played(number, -1);
    path_.resize(size);
    return false;
  }

  void count_as_played(std::size_t number, int times) {
    awaited_[number] -= times;
    if (plan_[number].next != PlanStep::none) awaited_[plan_[number].next] -= times;
  }

  const Cover& cover_;
  const Plan& plan_;
  KeyPath& path_;
  Context& context_;
  std::vector<int> awaited_;  // The steps that each still waits for; -1 once it is played.
  std::vector<Word> held_;
  std::set<Key> failed_;
};

}  // namespace

bool play_plan(const Cover& cover, const Plan& plan, std::size_t key_words, KeyPath& path,
               Context& context) {
  const Keys last = Keys(path).last(key_words);
  return Scheduler(cover, plan, path, context).play_from({last.begin(), last.end()}, plan.size());
}

}  // namespace parproof::detail
