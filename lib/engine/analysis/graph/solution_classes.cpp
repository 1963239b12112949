#include "analysis/graph/solution_classes.hpp"

#include <deque>
#include <map>
#include <numeric>

#include "analysis/graph/tally.hpp"

namespace parproof::detail {
namespace {

/// Takes the states in the order of play, and numbers the classes of the ways to each. Two ways
/// that end with different edges are in one class if a swap of their last two moves joins them.
class ClassCounter {
 public:
  using Number = StateMap::Number;

  ClassCounter(const Analysis& analysis, Context& context, const EdgeMoves& moves_from)
      : analysis_(analysis), context_(context), moves_from_(moves_from), held_(context.memory()) {}

  std::string run() {
    const StateMap& map = analysis_.map();
    held_.add(map.size() * sizeof(Node));
    nodes_.resize(map.size());
    for (Number state = 0; state < map.size(); ++state) {
      if (!analysis_.is_on_optimal_solution(state)) continue;
      for (const Number next : map.next(state))
        nodes_[next].awaited += analysis_.is_best(state, next) ? 1 : 0;
    }
    Tally total;
    for (std::deque<Number> ready = {0}; !ready.empty(); ready.pop_front()) {
      context_.check();
      const Number state = ready.front();
      Node& node = nodes_[state];
      if (state != 0) join_ways(node);
      if (map.kind(state) == StateKind::solution) {
        add_classes(node, total);
      } else if (open_ == 1 && node.classes > 1) {
        // No swap reaches across a state that all ways pass, so its classes become a factor.
        Tally factor;
        add_classes(node, factor);
        factor_ = factor;
        node.classes = 1;
      }
      --open_;
      leave(state, ready);
    }
    return total.digits();
  }

 private:
  /// Past this the count would need gigabytes, for a figure that no designer can act on.
  static constexpr std::size_t most_classes = 50'000'000;

  struct Arrival {
    Number from;
    std::vector<std::uint32_t> moves;
    /// For each class at `from`, its class once this edge is added.
    std::vector<std::uint32_t> classes{};
  };

  struct Node {
    std::vector<Arrival> arrivals;
    std::uint32_t awaited = 0;
    std::uint32_t classes = 1;
  };

  static bool share_a_move(const Arrival& one, const Arrival& other) {
    return std::ranges::any_of(one.moves, [&](std::uint32_t move) {
      return std::ranges::binary_search(other.moves, move);
    });
  }

  void add_classes(const Node& node, Tally& sum) const {
    for (std::uint32_t each = 0; each < node.classes; ++each) sum.add(factor_);
  }

  void leave(Number state, std::deque<Number>& ready) {
    const auto next = analysis_.map().next(state);
    if (next.empty()) return;
    std::vector<std::vector<std::uint32_t>> moves = moves_from_(state);
    for (std::size_t edge = 0; edge < next.size(); ++edge) {
      if (!analysis_.is_best(state, next[edge])) continue;
      Node& node = nodes_[next[edge]];
      held_.add((2 * sizeof(Arrival)) + (moves[edge].size() * sizeof(std::uint32_t)));
      open_ += node.arrivals.empty() ? 1 : 0;
      node.arrivals.push_back({state, std::move(moves[edge])});
      if (--node.awaited == 0) ready.push_back(next[edge]);
    }
  }

  std::uint32_t root_of(std::uint32_t way) {
    while (leaders_[way] != way) way = leaders_[way] = leaders_[leaders_[way]];
    return way;
  }

  void join_ways(Node& node) {
    struct LastTwo {
      const Arrival* first;
      const Arrival* second;
      std::uint32_t offset;
    };
    std::map<Number, std::vector<LastTwo>> by_origin;
    std::uint32_t ways = 0;
    for (const Arrival& second : node.arrivals) {
      for (const Arrival& first : nodes_[second.from].arrivals)
        by_origin[first.from].push_back({&first, &second, ways});
      ways += nodes_[second.from].classes;
      if (numbered_ + ways > most_classes) throw Stopped(Limit::memory);
    }
    numbered_ += ways;
    held_.add(ways * sizeof(std::uint32_t));
    leaders_.resize(ways);
    std::iota(leaders_.data(), leaders_.data() + ways, 0);
    for (const auto& [origin, pairs] : by_origin) {
      for (const LastTwo& one : pairs) {
        context_.check();
        for (const LastTwo& other : std::span(pairs.data(), &one)) {
          if (!share_a_move(*one.first, *other.second) || !share_a_move(*one.second, *other.first))
            continue;
          for (std::uint32_t each = 0; each < nodes_[origin].classes; ++each) {
            const std::uint32_t left = root_of(one.offset + one.first->classes[each]);
            const std::uint32_t right = root_of(other.offset + other.first->classes[each]);
            leaders_[std::max(left, right)] = std::min(left, right);
          }
        }
      }
    }
    // A leader comes before those that it leads, so it has its class by their turn.
    node.classes = 0;
    std::uint32_t way = 0;
    for (Arrival& arrival : node.arrivals) {
      arrival.classes.resize(nodes_[arrival.from].classes);
      for (std::uint32_t& joined : arrival.classes) {
        joined = leaders_[way] = leaders_[way] == way ? node.classes++ : leaders_[leaders_[way]];
        ++way;
      }
    }
  }

  const Analysis& analysis_;
  Context& context_;
  const EdgeMoves& moves_from_;
  Reservation held_;
  std::vector<Node> nodes_;
  Buffer<std::uint32_t> leaders_{context_.memory()};
  Tally factor_{1};
  std::size_t open_ = 1;  // States that have been reached and not left.
  std::size_t numbered_ = 0;
};

}  // namespace

std::string count_solution_classes(const Analysis& analysis, Context& context,
                                   const EdgeMoves& moves_from) {
  return ClassCounter(analysis, context, moves_from).run();
}

}  // namespace parproof::detail
