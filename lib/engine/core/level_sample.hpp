#pragma once

#include <climits>
#include <vector>

#include "core/state_registry.hpp"

namespace parproof::detail {

/// A few hundred edges of a level: those nearest the start, a short walk beyond them, and those
/// nearest the goals. Abilities are tried on it before a proof rests on them. It is made by the
/// core functions, and its work is in no counter.
class LevelSample {
 public:
  static constexpr int no_way = INT_MAX;

  struct Edge {
    std::uint32_t target;
    int cost;
  };

  struct State {
    StateKind kind = StateKind::normal;
    bool is_expanded = false;
    std::vector<Edge> next{};
    /// The cost of the best way to a solved state within the sample, which is surely enough.
    int enough = no_way;
  };

  explicit LevelSample(const Space& space);

  /// The start is number 0.
  [[nodiscard]] const std::vector<State>& states() const { return states_; }
  [[nodiscard]] Keys key(std::size_t number) const { return registry_.key(number); }
  [[nodiscard]] std::optional<std::uint32_t> number_of(Keys key) const {
    return registry_.number_of(key);
  }

  /// The numbers of at most so many expanded states, spread over the sample.
  [[nodiscard]] std::vector<std::uint32_t> some_expanded(std::size_t most) const;

 private:
  std::vector<std::uint32_t> add(Keys keys);
  void expand(std::uint32_t number);
  void look_near_start();
  void walk_on();
  void look_near_goals();
  void measure();

  const Space& space_;
  Context own_{{.threads = 1, .memory_limit = SIZE_MAX}};
  StateRegistry registry_;
  std::vector<State> states_;
  std::vector<std::uint32_t> expanded_;
  EdgeBatch edges_;
  std::size_t work_ = 0;  // In edges and expansions.
};

}  // namespace parproof::detail
