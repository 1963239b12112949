#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "core/search_bounds.hpp"
#include "core/state_registry.hpp"
#include "parproof/detail/facets/costly.hpp"
#include "search/open_list.hpp"

namespace parproof::detail {

/// The states of an A* search that one thread at a time looks after, with their open list. A
/// state's priority is its cost plus its weighted bound, in thousandths.
template <class KeyWidth>
class alignas(64) AStarShard {
 public:
  static constexpr std::int64_t unit = 1000;

  /// How a state is reached. The parent is numbered across all shards.
  struct Way {
    TotalCost cost;
    std::uint32_t parent;
  };

  AStarShard(KeyWidth width, const SearchBounds& bounds, bool informed)
      : states(bounds.space(), bounds.context()),
        open(bounds.context().memory()),
        width_(width),
        informed_(informed),
        bounds_(bounds),
        costs_(bounds.context().memory()),
        second_costs_(bounds.context().memory()) {
    states.keep_index_small();
  }

  [[nodiscard]] TotalCost cost_at(std::uint32_t number) const {
    return total_of({costs_[number], has_second_ ? second_costs_[number] : 0});
  }

  /// Takes the best open state; nothing if that has since been reached more cheaply.
  std::optional<std::uint32_t> pop() {
    const OpenList::Rank rank = open.best();
    const std::uint32_t number = open.pop();
    const auto cost = static_cast<int>((rank.priority - (weight_ * rank.bound)) / unit);
    if (cost_at(number) != total_of({cost, rank.second_cost})) return std::nullopt;
    return number;
  }

  /// Opens the keys that are new, or that had been reached only by dearer ways.
  template <class CostOf, class ParentOf>
  void reach(Keys keys, const CostOf& cost_of, const ParentOf& parent_of) {
    improved_.clear();
    keys_.clear();
    costs_.resize(states.size() + (keys.size() / width_.words()));
    if (has_second_) second_costs_.resize(costs_.size());
    states.insert(keys, [&](std::size_t index, auto insertion) {
      const TotalCost cost = cost_of(index);
      if (!insertion.is_new && cost_at(insertion.number) <= cost) return;
      costs_[insertion.number] = first_of(cost);
      if (has_second_) second_costs_[insertion.number] = second_of(cost);
      states.set_parent(insertion.number, parent_of(index));
      improved_.emplace_back(insertion.number, cost);
      const Keys key = keys.subspan(index * width_.words(), width_.words());
      keys_.insert(keys_.end(), key.begin(), key.end());
    });
    values_.resize(improved_.size());
    rate_improved();
    for (std::size_t index = 0; index < improved_.size(); ++index) {
      const auto [number, cost] = improved_[index];
      const int bound = values_[index];
      has_met_dead_ends = has_met_dead_ends || bound == SearchBounds::dead_end;
      if (bound != SearchBounds::dead_end)
        open.push({(unit * first_of(cost)) + (weight_ * bound), second_of(cost), bound}, number);
    }
  }

  BasicStateRegistry<KeyWidth> states;
  OpenList open;
  bool has_met_dead_ends = false;

 private:
  void rate_improved() {
    if (informed_) {
      bounds_.lower_bounds(keys_, values_);
    } else {
      std::ranges::fill(values_, 0);
    }
    if (!spares_expansions_) return;
    // An unsolved state needs one more move at least, which spares the last layer.
    kinds_.resize(values_.size());
    bounds_.space().classify(keys_, kinds_);
    for (std::size_t index = 0; index < values_.size(); ++index) {
      if (kinds_[index] != StateKind::solution) values_[index] = std::max(values_[index], 1);
    }
  }

  KeyWidth width_;
  bool informed_;
  const SearchBounds& bounds_;
  std::int64_t weight_ = std::llround(unit * bounds_.context().options().weight);
  bool spares_expansions_ =
      bounds_.space().template facet<CostlyFacet>() != nullptr && !bounds_.space().has_costs();
  bool has_second_ = bounds_.space().abilities().has(Ability::two_costs);
  Buffer<int> costs_;
  Buffer<int> second_costs_;
  std::vector<Word> keys_;
  std::vector<std::pair<std::uint32_t, TotalCost>> improved_;
  std::vector<int> values_;
  std::vector<StateKind> kinds_;
};

}  // namespace parproof::detail
