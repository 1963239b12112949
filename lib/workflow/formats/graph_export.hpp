#pragma once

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

  [[nodiscard]] std::string dot(bool only_optimal) const;
  [[nodiscard]] std::string graphml(bool only_optimal) const;

  /// CSV with a best move and the moves left for each state that can be solved and is not.
  [[nodiscard]] std::string hints() const;

 private:
  template <class Node, class Edge>
  void for_each_part(bool only_optimal, const Node& node, const Edge& edge) const;

  const detail::Analysis& analysis_;
};

}  // namespace parproof::workflow
