#include <array>

#include "parproof/puzzle.hpp"
#include "parproof/result.hpp"

// Each list is in the order of its enumeration.

namespace parproof {

std::vector<std::string_view> Abilities::names() const {
  constexpr auto all = std::to_array<std::string_view>({
      "packed",    "undoable", "reversible", "bounded",      "guided",     "failing",
      "refuting",  "in-place", "permuting",  "symmetric",    "pruned",     "covering",
      "scored",    "chance",   "stochastic", "abstractable", "incomplete", "costed",
      "two-costs", "compound", "two-ended",  "deadlocks",
  });
  std::vector<std::string_view> held;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (has(static_cast<Ability>(index))) held.push_back(all[index]);
  }
  return held;
}

std::string_view name_of(Objective objective) {
  constexpr std::array names = {"fewest-moves", "highest-score", "expected-score", "least-cost"};
  return names.at(static_cast<std::size_t>(objective));
}

std::string_view name_of(Status status) {
  constexpr std::array names = {"optimal", "bounded", "unsolvable", "unknown", "estimate"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(Limit limit) {
  constexpr std::array names = {"none", "time-limit", "node-limit", "memory-limit", "interrupt"};
  return names.at(static_cast<std::size_t>(limit));
}

}  // namespace parproof
