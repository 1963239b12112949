#include "game/conformance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <queue>
#include <unordered_map>

#include "game/space.hpp"

namespace parproof::rules {

namespace {

/// It keeps what the rules said word for word, which the engine's graphs do not.
class Survey {
 public:
  Survey(const OutsideAdapter& adapter, const Settings& settings, const LevelEntry& level)
      : adapter_(adapter), settings_(settings), pool_(adapter.pool()) {
    add(level.state, level.facts, 0, "");
  }

  void sweep(std::size_t most_states, Conformance& result) {
    for (std::size_t next = 0; next < nodes_.size() && expanded_.size() < most_states;) {
      const std::size_t first = expanded_.size();
      for (; next < nodes_.size() && expanded_.size() < most_states; ++next) {
        if (nodes_[next].facts.kind == StateKind::normal) expanded_.push_back(next);
      }
      ask_about(std::span(expanded_).subspan(first), [&](std::size_t number, Edges edges) {
        nodes_[number].summary = summary_of(edges);
        for (const Edge& edge : edges)
          nodes_[add(edge.state, edge.facts, number, edge.move)].arrivals.emplace_back(number,
                                                                                       edge.cost);
      });
      result.is_whole = next == nodes_.size();
    }
    result.states = expanded_.size();
    result.met_solution = std::ranges::any_of(
        nodes_, [](const Node& node) { return node.facts.kind == StateKind::solution; });
  }

  /// A new process that is asked in the other order has no history in common with the first.
  void ask_again() {
    pool_.restart();
    std::ranges::reverse(expanded_);
    ask_about(expanded_, [&](std::size_t number, Edges edges) {
      require_same_moves(nodes_[number].state, nodes_[number].summary, summary_of(edges));
    });
  }

  /// Against the cheapest ways to a solution among the states that were met.
  void check_bounds() const {
    using Entry = std::pair<std::int64_t, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::vector<bool> closed(nodes_.size());
    for (std::size_t number = 0; number < nodes_.size(); ++number) {
      if (nodes_[number].facts.kind == StateKind::solution) open.emplace(0, number);
    }
    while (!open.empty()) {
      const auto [cost, number] = open.top();
      open.pop();
      if (closed[number]) continue;
      closed[number] = true;
      if (nodes_[number].facts.bound > cost)
        fail(number,
             fmt::format("the bound overestimates: it is {}, but a solution from here takes {}",
                         nodes_[number].facts.bound, cost));
      for (const auto& [parent, step] : nodes_[number].arrivals) open.emplace(cost + step, parent);
    }
  }

  void check_drawing_and_writing() const {
    constexpr std::size_t samples = 32;
    const Offers offers = pool_.greeting().offers;
    for (std::size_t number = 0; number < nodes_.size(); number += 1 + (nodes_.size() / samples)) {
      const std::string& state = nodes_[number].state;
      if (offers.draw)
        pool_.ask(state_request("draw", state), [](Reply& reply) { std::ignore = reply.rows(); });
      if (!offers.write) continue;
      std::string text;
      pool_.ask(state_request("write", state), [&](Reply& reply) { text = reply.text(); });
      try {
        const LevelEntry entry = adapter_.entries_in(Text(text), settings_)[0];
        if (entry.error || entry.state != state)
          throw InputError(0, entry.error.value_or(quoted_briefly(entry.state)));
      } catch (const InputError& error) {
        fail(number, fmt::format("write gives {}, from which levels makes another state: {}",
                                 quoted_briefly(text), error.what()));
      }
    }
  }

 private:
  struct Node {
    std::string state;
    Facts facts;
    std::size_t parent;
    std::string move;
    std::string summary{};
    /// Each one's parent and cost.
    std::vector<std::pair<std::size_t, int>> arrivals{};
  };

  std::size_t add(std::string_view state, Facts facts, std::size_t parent, std::string_view move) {
    if (const auto known = numbers_.find(state); known != numbers_.end()) {
      if (nodes_[known->second].facts == facts) return known->second;
      fail(known->second,
           "the rules gave different answers on whether this state is solved or lost, "
           "or on its bound or estimate; those must follow from its text alone");
    }
    nodes_.push_back({std::string(state), facts, parent, std::string(move)});
    return numbers_[nodes_.back().state] = nodes_.size() - 1;
  }

  void ask_about(std::span<const std::size_t> numbers, const Pool::Visit& visit) {
    pool_.expand(
        numbers.size(),
        [&](std::size_t index) -> std::string_view { return nodes_[numbers[index]].state; },
        [&](std::size_t index, Edges edges) { visit(numbers[index], edges); });
  }

  [[noreturn]] void fail(std::size_t number, std::string_view fault) const {
    std::deque<std::string_view> moves;
    for (std::size_t each = number; each != 0; each = nodes_[each].parent)
      moves.push_front(nodes_[each].move);
    throw ContractError(fmt::format("{}; state: {}; reached: {}{}", fault,
                                    quoted_briefly(nodes_[number].state),
                                    moves.empty() ? "at the start" : "by ", fmt::join(moves, " ")));
  }

  const OutsideAdapter& adapter_;
  const Settings& settings_;
  Pool& pool_;
  std::deque<Node> nodes_;
  std::unordered_map<std::string_view, std::size_t> numbers_;
  std::vector<std::size_t> expanded_;
};

void check_solutions(const Level& level) {
  for (const Note& note : level.notes) {
    const std::unique_ptr<Position> position = level.start();
    for (const std::string& move : note.moves) {
      try {
        position->play(move);
      } catch (const IllegalMove& illegal) {
        throw ContractError(
            fmt::format("a stored solution plays {}, but {}", in_quotes(move), illegal.what()));
      }
    }
    if (!position->solved())
      throw ContractError("a stored solution ends in a state that is not solved");
  }
}

}  // namespace

Conformance check_rules(const OutsideAdapter& adapter, const Text& text, const Settings& settings,
                        std::size_t place, std::size_t most_states) {
  Conformance result;
  try {
    const std::vector<LevelEntry> entries = adapter.entries_in(text, settings);
    const std::vector<Level> levels = adapter.read(text, settings);
    if (place >= std::min(entries.size(), levels.size()) || levels[place].error ||
        !levels[place].fingerprint.ends_with('\n' + entries[place].state))
      throw ContractError("the rules gave different levels for the same text");
    Survey survey(adapter, settings, entries[place]);
    survey.sweep(most_states, result);
    survey.ask_again();
    survey.check_bounds();
    survey.check_drawing_and_writing();
    check_solutions(levels[place]);
  } catch (const ContractError& error) {
    result.fault = error.what();
  }
  return result;
}

}  // namespace parproof::rules
