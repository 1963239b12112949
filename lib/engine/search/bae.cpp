#include "search/bae.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/key_table.hpp"
#include "parproof/errors.hpp"
#include "search/open_list.hpp"

namespace parproof::detail {
namespace {

/// A state's priority is its cost, its bound to the far end, and by how much its bound to its own
/// end has turned out too low. With consistent bounds, no solution that has not been met costs less
/// than half the sum of the two directions' least priorities.
class Bae {
 public:
  explicit Bae(SearchBounds& bounds)
      : bounds_(bounds),
        space_(bounds.space()),
        context_(bounds.context()),
        words_(space_.key_words()),
        table_({words_}, context_),
        nodes_(context_.memory()),
        open_{OpenList(context_.memory()), OpenList(context_.memory())} {
    edges_.wanted = {.labels = space_.has_costs(), .deadlocks = false};
    if (const auto* facet = space_.facet<EndBoundsFacet>()) {
      rate_ = facet->prepare();
      basis_.insert("two-ended");
    }
    if (space_.abilities().has(Ability::deadlocks)) basis_.insert("deadlocks");
    if (space_.abilities().has(Ability::undoable)) basis_.insert("undoable");
  }

  void run() {
    const auto root = [](std::size_t /*index*/) { return Way{0, no_parent}; };
    reach(forward, space_.start(), root);
    reach(backward, space_.goals(), root);
    while (!bounds_.settled() && !open_[forward].empty() && !open_[backward].empty()) {
      bounds_.raise_lower_total(std::min(least_unmet(), bounds_.upper_total()), basis_);
      bounds_.before_step(0);
      if (!bounds_.settled())
        expand_best(open_[backward].size() < open_[forward].size() ? backward : forward);
    }
    if (bounds_.settled()) return;
    if (met_too_costly_ && !bounds_.has_solution()) reject_overflow();
    bounds_.conclude(open_[forward].empty()
                         ? "every line of play ends unsolved"
                         : "no position from which the goal can be reached is the start",
                     basis_);
  }

 private:
  static constexpr std::size_t forward = 0;
  static constexpr std::size_t backward = 1;
  static constexpr std::uint32_t no_parent = UINT32_MAX;
  static constexpr std::size_t batch_states = 16;

  /// How a state is reached from one end.
  struct Way {
    TotalCost cost = too_costly;
    std::uint32_t parent = no_parent;
    bool is_closed = false;
  };

  /// Each by direction. `left` is the bound to that direction's far end.
  struct Node {
    std::array<Way, 2> ways{};
    std::array<int, 2> left{};
  };

  [[nodiscard]] TotalCost least_unmet() const {
    const OpenList::Rank one = open_[forward].best();
    const OpenList::Rank other = open_[backward].best();
    const std::int64_t twice =
        std::clamp<std::int64_t>(one.priority + other.priority, 0, 2 * std::int64_t{INT_MAX} - 1);
    const TotalCost least =
        total_of({static_cast<int>((twice + 1) / 2), twice % 2 == 0 ? one.second_cost : 0});
    return sum_of(least, {0, twice % 2 == 0 ? other.second_cost : 0});
  }

  [[nodiscard]] bool can_improve(const Node& node, std::size_t direction) const {
    return node.left[direction] != INT_MAX &&
           sum_of(node.ways[direction].cost, {node.left[direction], 0}) < bounds_.upper_total();
  }

  void expand_best(std::size_t direction) {
    OpenList& open = open_[direction];
    const std::size_t allowed = context_.claim(batch_states);
    parents_.clear();
    keys_.clear();
    for (const OpenList::Rank rank = open.best();
         parents_.size() < allowed && !open.empty() && open.best() == rank;) {
      const std::uint32_t number = open.pop();
      if (std::exchange(nodes_[number].ways[direction].is_closed, true) ||
          !can_improve(nodes_[number], direction))
        continue;
      parents_.push_back(number);
      keys_.insert(keys_.end(), table_.key(number), table_.key(number) + words_);
    }
    context_.refund(allowed - parents_.size());
    space_.expand(direction == forward ? Direction::forward : Direction::backward, keys_, edges_);
    context_.count_generated(edges_.keys().size() / words_);
    reach(direction, edges_.keys(), [&](std::size_t index) {
      const std::uint32_t parent = parents_[edges_.parent_at(index * words_)];
      const MoveCost cost = edges_.wanted.labels ? edges_.labels()[index].cost : MoveCost{};
      return Way{sum_of(nodes_[parent].ways[direction].cost, cost), parent};
    });
  }

  /// Sets `numbers_`, and gives the new states their nodes.
  void add(Keys keys) {
    numbers_.resize(keys.size() / words_);
    table_.insert(keys,
                  [&](std::size_t index, auto insertion) { numbers_[index] = insertion.number; });
    context_.note_stored(table_.size());
    ends_.assign(table_.size() - nodes_.size(), {});
    if (rate_) rate_(table_.keys(nodes_.size(), table_.size()), ends_);
    for (const EndBounds& ends : ends_) nodes_.push_back({{}, {ends.to_goal, ends.from_start}});
  }

  template <class WayOf>
  void reach(std::size_t direction, Keys keys, const WayOf& way_of) {
    add(keys);
    for (std::size_t index = 0; index < numbers_.size(); ++index) {
      Node& node = nodes_[numbers_[index]];
      const Way way = way_of(index);
      met_too_costly_ =
          met_too_costly_ || sum_of(way.cost, {node.left[direction] % INT_MAX, 0}) == too_costly;
      if (node.left[direction] == INT_MAX || way.cost >= node.ways[direction].cost) continue;
      check_consistency(direction, numbers_[index], way);
      node.ways[direction] = way;
      const TotalCost rest = node.ways[1 - direction].cost;
      if (sum_of(way.cost, {first_of(rest), second_of(rest)}) < bounds_.upper_total())
        bounds_.offer(path_through(numbers_[index]));
      if (!can_improve(node, direction)) continue;
      const std::int64_t priority =
          (2 * std::int64_t{first_of(way.cost)}) + node.left[direction] - node.left[1 - direction];
      open_[direction].push({priority, second_of(way.cost), node.left[direction]}, numbers_[index]);
    }
  }

  void check_consistency(std::size_t direction, std::uint32_t number, Way way) const {
    const Node& node = nodes_[number];
    const Node root{{Way{0}, Way{0}}};
    const Node& parent = way.parent == no_parent ? root : nodes_[way.parent];
    const std::int64_t cost = first_of(way.cost) - first_of(parent.ways[direction].cost);
    if (parent.left[direction] <= cost + node.left[direction] &&
        node.left[1 - direction] <= cost + parent.left[1 - direction])
      return;
    throw ContractError(fmt::format(
        "the puzzle's ability 'two_ended' is false: end_bounds() is not consistent at {}",
        space_.describe(table_.keys(number, number + 1))));
  }

  [[nodiscard]] KeyPath path_through(std::uint32_t meeting) const {
    std::vector<std::uint32_t> numbers = {meeting};
    for (const std::size_t direction : {forward, backward}) {
      while (nodes_[numbers.back()].ways[direction].parent != no_parent)
        numbers.push_back(nodes_[numbers.back()].ways[direction].parent);
      if (direction == forward) std::ranges::reverse(numbers);
    }
    KeyPath path;
    for (const std::uint32_t number : numbers)
      path.insert(path.end(), table_.key(number), table_.key(number) + words_);
    return path;
  }

  SearchBounds& bounds_;
  const Space& space_;
  Context& context_;
  std::size_t words_;
  Basis basis_ = {"reversible"};
  EndBoundsFacet::Rate rate_;
  KeyTable<Width<>> table_;  // Not a registry, since each state has two parents.
  Buffer<Node> nodes_;
  std::array<OpenList, 2> open_;
  bool met_too_costly_ = false;
  EdgeBatch edges_;
  std::vector<Word> keys_;
  std::vector<std::uint32_t> parents_;
  std::vector<std::uint32_t> numbers_;
  std::vector<EndBounds> ends_;
};

}  // namespace

void search_bae(SearchBounds& bounds) { Bae(bounds).run(); }

}  // namespace parproof::detail
