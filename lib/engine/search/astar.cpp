#include "search/astar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/state_registry.hpp"
#include "parproof/detail/facets/costly.hpp"
#include "parproof/text.hpp"
#include "search/open_list.hpp"
#include "techniques/pattern/pattern_builder.hpp"

namespace parproof::detail {
namespace {

/// A state's priority is its cost plus its weighted bound, in thousandths.
template <class KeyWidth>
class AStar {
 public:
  AStar(KeyWidth width, SearchBounds& bounds, std::size_t batch_size, bool informed)
      : width_(width),
        informed_(informed),
        batch_size_(batch_size),
        weight_(std::llround(unit * bounds.context().options().weight)),
        bounds_(bounds),
        space_(bounds.space()),
        context_(bounds.context()),
        states_(space_, context_),
        costs_(context_.memory()),
        second_costs_(context_.memory()),
        open_(context_.memory()) {
    states_.keep_index_small();
    batch_.wanted = {.labels = space_.has_costs(), .deadlocks = false};
    if (space_.abilities().has(Ability::deadlocks)) basis_.insert("deadlocks");
  }

  void run() {
    bounds_.count_onward(1);
    reach(
        space_.start(), [](std::size_t /*index*/) { return TotalCost{0}; },
        [](std::size_t /*index*/) { return StateRegistry::no_parent; });
    while (!open_.empty()) {
      // Some open state lies on an optimal path at its true cost, and its priority is no more
      // than the weight times the optimum.
      const OpenList::Rank rank = open_.best();
      const auto least = static_cast<int>(
          std::min<std::int64_t>((rank.priority + weight_ - 1) / weight_, INT_MAX));
      bounds_.raise_lower_total(std::min(total_of({least, weight_ == unit ? rank.second_cost : 0}),
                                         bounds_.upper_total()),
                                basis_);
      bounds_.before_step(0);
      if (bounds_.settled()) return;
      expand_best(rank);
      if (bounds_.settled() || (weight_ != unit && bounds_.has_solution())) return;
    }
    const std::string positions = counted(std::ssize(states_), "position");
    if (met_dead_ends_ || space_.abilities().has(Ability::deadlocks)) {
      bounds_.refute(fmt::format("every line of play ends unsolved within {}", positions), basis_);
    } else {
      bounds_.refute(fmt::format("play can reach only {}, and none is solved", positions), {});
    }
  }

 private:
  static constexpr std::int64_t unit = 1000;

  [[nodiscard]] TotalCost cost_at(std::uint32_t number) const {
    return total_of({costs_[number], has_second_ ? second_costs_[number] : 0});
  }

  void expand_best(OpenList::Rank rank) {
    const TotalCost cost = total_of(
        {static_cast<int>((rank.priority - (weight_ * rank.bound)) / unit), rank.second_cost});
    const std::size_t allowed = context_.claim(batch_size_);
    parents_.clear();
    keys_.clear();
    while (parents_.size() < allowed && !open_.empty() && open_.best() == rank) {
      const std::uint32_t number = open_.pop();
      if (cost_at(number) != cost) continue;  // It has since been reached more cheaply.
      parents_.push_back(number);
      keys_.insert(keys_.end(), states_.key(number).begin(), states_.key(number).end());
    }
    if (const auto solved = rank.bound == 0 ? space_.find_solved(keys_) : std::nullopt) {
      context_.refund(allowed);
      bounds_.offer(states_.path_to(parents_[*solved]));
      return;
    }
    context_.refund(allowed - parents_.size());
    context_.note_depth(first_of(cost));
    space_.expand(Direction::forward, keys_, batch_);
    const std::size_t generated = batch_.keys().size() / width_.words();
    context_.count_generated(generated);
    bounds_.count_onward(generated - moves_back());
    const auto parent_of = [&](std::size_t index) {
      return parents_[batch_.parent_at(index * width_.words())];
    };
    if (batch_.wanted.labels) {
      reach(
          batch_.keys(),
          [&](std::size_t index) { return sum_of(cost, batch_.labels()[index].cost); }, parent_of);
    } else {
      reach(
          batch_.keys(), [next = cost + total_of({})](std::size_t /*index*/) { return next; },
          parent_of);
    }
  }

  /// How many states of the batch have a move to their own parent.
  [[nodiscard]] std::size_t moves_back() const {
    if (space_.abilities().has(Ability::undoable))
      return parents_.size() - std::ranges::count(parents_, 0U);
    std::size_t count = 0;
    for (std::size_t index = 0; index < parents_.size(); ++index) {
      if (parents_[index] == 0) continue;
      const Word* parent = states_.key(states_.parent_of(parents_[index])).data();
      for (Keys rest = batch_.children_of(index); !rest.empty();
           rest = rest.subspan(width_.words()))
        count += width_.equal(rest.data(), parent) ? 1 : 0;
    }
    return count;
  }

  /// Opens the keys that are new, or that had been reached only by dearer paths.
  template <class CostOf, class ParentOf>
  void reach(Keys keys, const CostOf& cost_of, const ParentOf& parent_of) {
    improved_.clear();
    keys_.clear();
    costs_.resize(states_.size() + (keys.size() / width_.words()));
    if (has_second_) second_costs_.resize(costs_.size());
    states_.insert(keys, [&](std::size_t index, auto insertion) {
      const TotalCost cost = cost_of(index);
      if (!insertion.is_new && cost_at(insertion.number) <= cost) return;
      costs_[insertion.number] = first_of(cost);
      if (has_second_) second_costs_[insertion.number] = second_of(cost);
      states_.set_parent(insertion.number, parent_of(index));
      improved_.emplace_back(insertion.number, cost);
      const Keys key = keys.subspan(index * width_.words(), width_.words());
      keys_.insert(keys_.end(), key.begin(), key.end());
    });
    values_.resize(improved_.size());
    rate_improved();
    for (std::size_t index = 0; index < improved_.size(); ++index) {
      const auto [number, cost] = improved_[index];
      const int bound = values_[index];
      met_dead_ends_ = met_dead_ends_ || bound == SearchBounds::dead_end;
      if (bound != SearchBounds::dead_end)
        open_.push({(unit * first_of(cost)) + (weight_ * bound), second_of(cost), bound}, number);
    }
  }

  void rate_improved() {
    if (informed_) {
      bounds_.lower_bounds(keys_, values_);
    } else {
      std::ranges::fill(values_, 0);
    }
    if (!spares_expansions_) return;
    // An unsolved state needs one more move at least, which spares the last layer.
    kinds_.resize(values_.size());
    space_.classify(keys_, kinds_);
    for (std::size_t index = 0; index < values_.size(); ++index) {
      if (kinds_[index] != StateKind::solution) values_[index] = std::max(values_[index], 1);
    }
  }

  KeyWidth width_;
  bool informed_;
  std::size_t batch_size_;  // States of one rank that are expanded together.
  std::int64_t weight_;
  SearchBounds& bounds_;
  const Space& space_;
  Context& context_;
  Basis basis_ = informed_ ? bounds_.assumptions() : Basis();
  bool spares_expansions_ = space_.facet<CostlyFacet>() != nullptr && !space_.has_costs();
  bool has_second_ = space_.abilities().has(Ability::two_costs);
  bool met_dead_ends_ = false;
  BasicStateRegistry<KeyWidth> states_;
  Buffer<int> costs_;
  Buffer<int> second_costs_;
  OpenList open_;
  EdgeBatch batch_;
  std::vector<Word> keys_;
  std::vector<std::uint32_t> parents_;
  std::vector<std::pair<std::uint32_t, TotalCost>> improved_;
  std::vector<int> values_;
  std::vector<StateKind> kinds_;
};

std::size_t batch_size_for(const Space& space) {
  return space.facet<CostlyFacet>() != nullptr ? 8192 : 16;
}

void run_astar(SearchBounds& bounds, std::size_t batch_size, bool informed = true) {
  if (informed) prepare_tables(bounds);
  if (bounds.is_refuted()) return;
  with_width(bounds.space().key_words(),
             [&](auto width) { AStar(width, bounds, batch_size, informed).run(); });
}

}  // namespace

void search_astar(SearchBounds& bounds) { run_astar(bounds, batch_size_for(bounds.space())); }

void search_uniform_cost(SearchBounds& bounds) {
  run_astar(bounds, batch_size_for(bounds.space()), false);
}

void search_astar_singly(SearchBounds& bounds) { run_astar(bounds, 1); }

}  // namespace parproof::detail
