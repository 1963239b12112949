#pragma once

#include <fmt/format.h>

#include <climits>
#include <map>
#include <set>
#include <string>

#include "parproof/adapter.hpp"
#include "parproof/detail/context.hpp"
#include "parproof/detail/space.hpp"

namespace parproof::detail::conformance {

/// One level under test. A check returns whether it applies, and throws `ContractError` at a fault.
struct Subject {
  static constexpr int unreachable = INT_MAX;

  /// A plain map of the first states, which shares no code with the engine.
  struct Neighbourhood {
    /// What is enough to solve each state; exactly what is needed when the map is whole.
    std::map<Key, int> to_goal;
    bool whole = false;
  };

  Subject(const Adapter& reader, const Level& read, std::uint64_t seed);

  [[nodiscard]] bool has(Ability ability) const { return space.abilities().has(ability); }
  [[nodiscard]] std::string words(Keys key) const { return space.describe(key); }

  /// Each with the cheapest cost of getting there.
  [[nodiscard]] std::map<Key, int> neighbours(Direction direction, Keys key) const;

  /// The text of a move between two states.
  [[nodiscard]] std::string move_between(Keys from, Keys to) const;

  [[nodiscard]] Neighbourhood neighbourhood() const;

  /// The states of a few seeded games, none of them lost.
  [[nodiscard]] std::set<Key> visited_states();

  const Adapter& adapter;
  const Level& level;
  std::unique_ptr<Position> start;
  Random random;
  Context context{{.threads = 1}};
  Space space;
};

template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw ContractError(fmt::format(message, std::forward<Arguments>(arguments)...));
}

}  // namespace parproof::detail::conformance
