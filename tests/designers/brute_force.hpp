#pragma once

#include <algorithm>
#include <climits>
#include <deque>
#include <functional>
#include <set>

#include "support/support.hpp"

namespace parproof::tests {

/// A level's whole graph, found by typing every move that a player could. It uses no search, no
/// list of moves and no key of the library's.
class TypedGraph {
 public:
  static constexpr int never = INT_MAX / 4;

  struct Edge {
    int cost = never;
    /// Each way to make it, as the player's moves.
    std::vector<std::vector<std::string>> ways{};
  };

  /// With `by_pushes`, an edge is a Sokoban push with the shortest walk before it.
  TypedGraph(const Position& start, std::vector<std::string> words,
             const std::function<bool(const std::string&)>& is_allowed, bool by_pushes)
      : words_(std::move(words)) {
    number_of(start.clone());
    for (std::size_t state = 0; state < positions.size() && is_whole(); ++state) {
      if (!positions[state]->solved() && !positions[state]->lost())
        expand(state, is_allowed, by_pushes);
    }
    from_start.assign(positions.size(), never);
    from_start[0] = 0;
    for (const auto& position : positions) to_goal.push_back(position->solved() ? 0 : never);
    for (bool changed = is_whole(); std::exchange(changed, false);) {
      for (std::size_t from = 0; from < positions.size(); ++from) {
        for (const auto& [to, edge] : edges[from]) {
          changed |= lower(from_start[to], from_start[from] + edge.cost);
          changed |= lower(to_goal[from], to_goal[to] + edge.cost);
        }
      }
    }
  }

  [[nodiscard]] bool is_whole() const { return positions.size() < 700; }
  [[nodiscard]] int optimum() const { return to_goal[0]; }

  /// Each as its states.
  [[nodiscard]] std::vector<std::vector<int>> best_solutions() const {
    std::vector<std::vector<int>> found;
    for (std::deque<std::vector<int>> ways = {{0}}; !ways.empty() && optimum() != never;
         ways.pop_front()) {
      const int last = ways.front().back();
      if (to_goal[last] == 0) found.push_back(ways.front());
      for (const auto& [to, edge] : edges[last]) {
        if (to_goal[to] + edge.cost == to_goal[last]) ways.emplace_back(ways.front()).push_back(to);
      }
    }
    return found;
  }

  std::vector<std::unique_ptr<Position>> positions;
  std::vector<std::map<int, Edge>> edges;
  std::vector<int> from_start;
  std::vector<int> to_goal;

 private:
  static bool lower(int& value, int other) {
    return other < std::exchange(value, std::min(value, other));
  }

  int number_of(std::unique_ptr<Position> position) {
    const auto [place, is_new] = numbers_.try_emplace(
        position->state_text() + (position->solved() ? "!" : ""), positions.size());
    if (is_new) positions.push_back(std::move(position));
    edges.resize(positions.size());
    return place->second;
  }

  void expand(std::size_t state, const std::function<bool(const std::string&)>& is_allowed,
              bool by_pushes) {
    std::deque<std::pair<std::unique_ptr<Position>, std::vector<std::string>>> walks;
    walks.emplace_back(positions[state]->clone(), std::vector<std::string>());
    for (std::set<std::string> seen = {positions[state]->state_text()}; !walks.empty();
         walks.pop_front()) {
      for (const std::string& typed : words_) {
        std::unique_ptr<Position> next = walks.front().first->clone();
        std::vector<std::string> way = walks.front().second;
        int cost = static_cast<int>(way.size());
        try {
          const Step step = next->play(typed);
          way.push_back(step.move);
          cost += step.cost.value_or(1);
        } catch (const IllegalMove&) {
          continue;
        }
        if (!is_allowed(way.back())) continue;
        if (by_pushes && way.back() >= "a") {
          if (seen.insert(next->state_text()).second) walks.emplace_back(std::move(next), way);
          continue;
        }
        const int to = number_of(std::move(next));
        Edge& edge = edges[state][to];
        if (cost < edge.cost) edge = {cost};
        if (cost == edge.cost) edge.ways.push_back(way);
      }
    }
  }

  std::vector<std::string> words_;
  std::map<std::string, int> numbers_;
};

}  // namespace parproof::tests
