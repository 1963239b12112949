#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/graph/analysis.hpp"
#include "parproof/position.hpp"

namespace parproof::workflow {

/// A state map in a player's words.
class GraphText {
 public:
  using Number = detail::StateMap::Number;

  /// The map's space must have been opened from a position.
  explicit GraphText(const detail::Analysis& analysis) : analysis_(analysis) {}

  [[nodiscard]] std::unique_ptr<Position> position(Number state) const;

  /// For each edge from a state.
  [[nodiscard]] std::vector<std::string> moves_from(Number state) const;
  /// For a way from the start.
  [[nodiscard]] std::vector<std::string> moves_along(const std::vector<Number>& way) const;

  /// `normal`, `solution` or `failure`.
  [[nodiscard]] std::string_view kind(Number state) const;

  /// Takes a file's text a piece at a time. It may throw to end the writing.
  using Sink = std::function<void(std::string_view)>;

  void dot(bool only_optimal, const Sink& write) const;
  void graphml(bool only_optimal, const Sink& write) const;

  /// CSV with a best move and the moves left for each state that can be solved and is not.
  void hints(const Sink& write) const;

  /// Gives the moves of each optimal solution in turn, for as long as `visit` returns true.
  void for_each_solution(const std::function<bool(const std::vector<std::string>&)>& visit) const;

 private:
  template <class Node, class Edge>
  void for_each_part(bool only_optimal, const Node& node, const Edge& edge) const;

  const detail::Analysis& analysis_;
};

}  // namespace parproof::workflow
