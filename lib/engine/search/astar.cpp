#include "search/astar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/state_registry.hpp"
#include "parproof/text.hpp"
#include "techniques/pattern/pattern_builder.hpp"

namespace parproof::detail {
namespace {

/// States by least depth plus bound, then by greatest depth, then the newest first.
class OpenList {
 public:
  struct Rank {
    /// Depth plus weighted bound, in thousandths of a move.
    std::int64_t total;
    int bound;

    auto operator<=>(const Rank&) const = default;
  };

  explicit OpenList(MemoryBudget& budget) : links_(budget) {}

  [[nodiscard]] bool empty() const { return stacks_.empty(); }
  [[nodiscard]] Rank best() const { return stacks_.begin()->first; }

  void push(Rank rank, std::uint32_t state) {
    if (free_ == none) {
      if (links_.size() == none) throw Stopped(Limit::memory);
      free_ = static_cast<std::uint32_t>(links_.size());
      links_.push_back({0, none});
    }
    std::uint32_t& top = stacks_.try_emplace(rank, none).first->second;
    const std::uint32_t link = std::exchange(free_, links_[free_].next);
    links_[link] = {state, std::exchange(top, link)};
  }

  std::uint32_t pop() {
    std::uint32_t& top = stacks_.begin()->second;
    const std::uint32_t link = std::exchange(top, links_[top].next);
    if (top == none) stacks_.erase(stacks_.begin());
    links_[link].next = std::exchange(free_, link);
    return links_[link].state;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Link {
    std::uint32_t state;
    std::uint32_t next;
  };

  std::map<Rank, std::uint32_t> stacks_;  // The top link of each.
  Buffer<Link> links_;
  std::uint32_t free_ = none;
};

template <class KeyWidth>
class AStar {
 public:
  AStar(KeyWidth width, SearchBounds& bounds, std::size_t batch_size)
      : width_(width),
        batch_size_(batch_size),
        weight_(std::llround(unit * bounds.context().options().weight)),
        bounds_(bounds),
        space_(bounds.space()),
        context_(bounds.context()),
        states_(space_, context_),
        depths_(context_.memory()),
        open_(context_.memory()) {}

  void run() {
    reach(space_.start(), 0, [](std::size_t /*index*/) { return StateRegistry::no_parent; });
    while (!open_.empty()) {
      // Some open state lies on an optimal path at its true depth, and its total is no more
      // than the weight times the optimum.
      const OpenList::Rank rank = open_.best();
      bounds_.raise_lower_bound(
          std::min(static_cast<int>((rank.total + weight_ - 1) / weight_), bounds_.upper_bound()),
          bounds_.assumptions());
      if (bounds_.settled()) return;
      expand_best(rank);
      if (bounds_.settled() || (weight_ != unit && bounds_.has_solution())) return;
    }
    const std::string positions = counted(std::ssize(states_), "position");
    if (!met_dead_ends_) {
      bounds_.refute(fmt::format("play can reach only {}, and none is solved", positions), {});
    } else {
      bounds_.refute(fmt::format("every line of play ends unsolved within {}", positions),
                     bounds_.assumptions());
    }
  }

 private:
  static constexpr std::int64_t unit = 1000;

  void expand_best(OpenList::Rank rank) {
    const auto depth = static_cast<int>((rank.total - (weight_ * rank.bound)) / unit);
    const std::size_t allowed = context_.claim(batch_size_);
    parents_.clear();
    keys_.clear();
    while (parents_.size() < allowed && !open_.empty() && open_.best() == rank) {
      const std::uint32_t number = open_.pop();
      if (depths_[number] != depth) continue;  // It has since been reached sooner.
      parents_.push_back(number);
      keys_.insert(keys_.end(), states_.key(number).begin(), states_.key(number).end());
    }
    if (const auto solved = rank.bound == 0 ? space_.find_solved(keys_) : std::nullopt) {
      context_.refund(allowed);
      bounds_.offer(states_.path_to(parents_[*solved]));
      return;
    }
    context_.refund(allowed - parents_.size());
    context_.note_depth(depth);
    space_.expand(Direction::forward, keys_, batch_);
    context_.count_generated(batch_.keys().size() / width_.words());
    reach(batch_.keys(), depth + 1,
          [&](std::size_t index) { return parents_[batch_.parent_at(index * width_.words())]; });
  }

  /// Opens the keys that are new, or that had been reached only by longer paths.
  template <class ParentOf>
  void reach(Keys keys, int depth, const ParentOf& parent_of) {
    improved_.clear();
    keys_.clear();
    depths_.resize(states_.size() + (keys.size() / width_.words()));
    states_.insert(keys, [&](std::size_t index, auto insertion) {
      if (!insertion.is_new && depths_[insertion.number] <= depth) return;
      depths_[insertion.number] = depth;
      states_.set_parent(insertion.number, parent_of(index));
      improved_.push_back(insertion.number);
      const Keys key = keys.subspan(index * width_.words(), width_.words());
      keys_.insert(keys_.end(), key.begin(), key.end());
    });

    values_.resize(improved_.size());
    bounds_.lower_bounds(keys_, values_);
    for (std::size_t index = 0; index < improved_.size(); ++index) {
      if (values_[index] == SearchBounds::dead_end) {
        met_dead_ends_ = true;
        continue;
      }
      open_.push({(unit * depth) + (weight_ * values_[index]), values_[index]}, improved_[index]);
    }
  }

  KeyWidth width_;
  std::size_t batch_size_;  // States of one rank that are expanded together.
  std::int64_t weight_;
  SearchBounds& bounds_;
  const Space& space_;
  Context& context_;
  BasicStateRegistry<KeyWidth> states_;
  Buffer<int> depths_;
  bool met_dead_ends_ = false;
  OpenList open_;

  EdgeBatch batch_;
  std::vector<Word> keys_;
  std::vector<std::uint32_t> parents_;
  std::vector<std::uint32_t> improved_;
  std::vector<int> values_;
};

void run_astar(SearchBounds& bounds, std::size_t batch_size) {
  prepare_tables(bounds);
  with_width(bounds.space().key_words(),
             [&](auto width) { AStar(width, bounds, batch_size).run(); });
}

}  // namespace

void search_astar(SearchBounds& bounds) { run_astar(bounds, 16); }

void search_astar_singly(SearchBounds& bounds) { run_astar(bounds, 1); }

}  // namespace parproof::detail
