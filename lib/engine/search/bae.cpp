#include "search/bae.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "core/key_table.hpp"
#include "parproof/detail/facets/costly.hpp"
#include "parproof/errors.hpp"
#include "search/open_list.hpp"
#include "team.hpp"

namespace parproof::detail {
namespace {

/// A state's priority is its cost, its bound to the far end, and by how much its bound to its own
/// end has turned out too low. With consistent bounds, no solution that has not been met costs less
/// than half the sum of the two directions' least priorities.
///
/// A round takes some states of the best priority, in slices. Threads expand the slices and rate
/// the new states, and then one of them notes the ways.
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
    if (facet_ != nullptr) basis_.insert("two-ended");
    if (space_.abilities().has(Ability::deadlocks)) basis_.insert("deadlocks");
    if (space_.abilities().has(Ability::undoable)) basis_.insert("undoable");
  }

  void run() {
    plant(forward, space_.start());
    plant(backward, space_.goals());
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
  static constexpr std::size_t slice_states = 16;
  /// A long search has larger slices, and so many of them for each thread.
  static constexpr std::size_t shared_slice_states = 48;
  static constexpr std::size_t most_slices_a_thread = 12;
  /// A round may do needless work, so it is a small share of what has been stored.
  static constexpr std::size_t stored_a_round_state = 256;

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

  struct alignas(64) Slice {
    std::vector<std::uint32_t> parents;
    std::vector<Word> keys;  // Of the parents, and later of the new states.
    EdgeBatch edges;
    std::vector<std::uint32_t> numbers;  // Of the successors.
    std::size_t first_new = 0;
    std::vector<EndBounds> ends;  // Of the new states.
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

  void plant(std::size_t direction, Keys roots) {
    Slice& slice = slices_[0];
    add(0, roots, slice);
    make_nodes({&slice, 1});
    for (const std::uint32_t number : slice.numbers) reach(direction, number, {0, no_parent});
  }

  void expand_best(std::size_t direction) {
    const std::span<Slice> slices = take_best(direction);
    team_.for_each(slices.size(), [&](unsigned worker, std::size_t index) {
      Slice& slice = slices[index];
      slice.edges.wanted = {.labels = space_.has_costs(), .deadlocks = false};
      space_.expand(direction == forward ? Direction::forward : Direction::backward, slice.keys,
                    slice.edges);
      context_.count_generated(slice.edges.keys().size() / words_);
      add(worker, slice.edges.keys(), slice);
      return true;
    });
    make_nodes(slices);
    for (const Slice& slice : slices) {
      for (const std::uint32_t number : slice.numbers) __builtin_prefetch(&nodes_[number]);
      for (std::size_t place = 0, edge = 0; place < slice.parents.size(); ++place) {
        const std::uint32_t parent = slice.parents[place];
        const TotalCost so_far = nodes_[parent].ways[direction].cost;
        for (const std::size_t end = edge + (slice.edges.children_of(place).size() / words_);
             edge < end; ++edge) {
          const MoveCost cost =
              slice.edges.wanted.labels ? slice.edges.labels()[edge].cost : MoveCost{};
          reach(direction, slice.numbers[edge], {sum_of(so_far, cost), parent});
        }
      }
    }
  }

  /// Closes the parents of a round. With several slices, their bounds may differ.
  std::span<Slice> take_best(std::size_t direction) {
    OpenList& open = open_[direction];
    const std::size_t most =
        std::min(slices_.size(), table_.size() / stored_a_round_state / shared_slice_states);
    OpenList::Rank last = open.best();
    if (most > 1) last.bound = INT_MAX;
    const auto has_more = [&] { return !open.empty() && open.best() <= last; };
    const std::size_t size = most > 1 ? shared_slice_states : slice_states;
    std::size_t allowed = context_.claim(std::max<std::size_t>(1, most) * size);
    std::size_t count = 0;
    while (allowed > 0 && has_more()) {
      Slice& slice = slices_[count++];
      slice.parents.clear();
      slice.keys.clear();
      while (slice.parents.size() < std::min(size, allowed) && has_more()) {
        const std::uint32_t number = open.pop();
        if (std::exchange(nodes_[number].ways[direction].is_closed, true) ||
            !can_improve(nodes_[number], direction))
          continue;
        slice.parents.push_back(number);
        slice.keys.insert(slice.keys.end(), table_.key(number), table_.key(number) + words_);
      }
      allowed -= slice.parents.size();
    }
    context_.refund(allowed);
    return std::span(slices_).first(count);
  }

  /// Numbers the keys, and rates those that are new. Any threads.
  void add(unsigned worker, Keys keys, Slice& slice) {
    slice.numbers.resize(keys.size() / words_);
    {
      const std::scoped_lock lock(numbering_);
      slice.first_new = table_.size();
      table_.insert(keys, [&](std::size_t index, auto insertion) {
        slice.numbers[index] = insertion.number;
      });
      const Keys added = table_.keys(slice.first_new, table_.size());
      slice.keys.assign(added.begin(), added.end());
    }
    slice.ends.assign(slice.keys.size() / words_, {});
    if (facet_ == nullptr) return;
    if (!raters_[worker]) raters_[worker] = facet_->prepare();
    raters_[worker](slice.keys, slice.ends);
  }

  void make_nodes(std::span<const Slice> slices) {
    context_.note_stored(table_.size());
    nodes_.resize(table_.size());
    for (const Slice& slice : slices) {
      for (std::size_t number = slice.first_new; const EndBounds& ends : slice.ends)
        nodes_[number++] = {{}, {ends.to_goal, ends.from_start}};
    }
  }

  void reach(std::size_t direction, std::uint32_t number, Way way) {
    Node& node = nodes_[number];
    met_too_costly_ =
        met_too_costly_ || sum_of(way.cost, {node.left[direction] % INT_MAX, 0}) == too_costly;
    if (node.left[direction] == INT_MAX || way.cost >= node.ways[direction].cost) return;
    check_consistency(direction, number, way);
    node.ways[direction] = way;
    const TotalCost rest = node.ways[1 - direction].cost;
    if (sum_of(way.cost, {first_of(rest), second_of(rest)}) < bounds_.upper_total())
      bounds_.offer(path_through(number));
    if (!can_improve(node, direction)) return;
    const std::int64_t priority =
        (2 * std::int64_t{first_of(way.cost)}) + node.left[direction] - node.left[1 - direction];
    open_[direction].push({priority, second_of(way.cost), node.left[direction]}, number);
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
  const EndBoundsFacet* facet_ = space_.facet<EndBoundsFacet>();
  KeyTable<Width<>> table_;  // Not a registry, since each state has two parents.
  Buffer<Node> nodes_;
  std::array<OpenList, 2> open_;
  bool met_too_costly_ = false;
  unsigned threads_ = space_.facet<CostlyFacet>() != nullptr ? 1 : context_.threads();
  std::vector<EndBoundsFacet::Rate> raters_{threads_};
  std::vector<Slice> slices_{threads_ == 1 ? 1 : threads_ * most_slices_a_thread};
  std::mutex numbering_;
  Team team_{threads_};
};

}  // namespace

void search_bae(SearchBounds& bounds) { Bae(bounds).run(); }

}  // namespace parproof::detail
