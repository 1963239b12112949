#pragma once

#include <vector>

#include "core/state_registry.hpp"
#include "parproof/detail/state_map.hpp"

namespace parproof::detail {

/// The rows of a few successive states of a map, while they are being made. The steps come in the
/// order below. Only `number_new` writes to the registry, so threads can share all the others, and
/// states get the numbers that one thread would give them.
class alignas(64) RowSlice {
 public:
  using Number = StateMap::Number;
  static constexpr std::size_t most_states = 64;

  /// Expands the states, and numbers the targets that are known. Solved states are expanded only if
  /// `whole`. With `only`, edges to all other states are left out. Returns the edges generated.
  std::size_t expand(const StateMap& map, const StateRegistry& states, Number first, Number end,
                     bool whole, const StateRegistry* only, EdgeBatch& scratch);

  void number_new(StateRegistry& states);

  /// Sorts each row, and keeps the cheapest edge to each target.
  void tidy();

  [[nodiscard]] std::span<const Number> targets() const { return targets_; }
  /// Empty unless moves have costs.
  [[nodiscard]] std::span<const MoveCost> costs() const { return costs_; }
  /// For each state, where its row ends among `targets`.
  [[nodiscard]] std::span<const std::uint32_t> row_ends() const { return row_ends_; }

 private:
  /// Each returns where the tidied row ends. `to` is not after `begin`.
  std::uint32_t tidy_row(std::uint32_t begin, std::uint32_t end, std::uint32_t to);
  std::uint32_t tidy_costed_row(std::uint32_t begin, std::uint32_t end, std::uint32_t to);

  std::vector<Word> parent_keys_;
  std::vector<Number> allowed_;
  std::vector<Number> targets_;
  std::vector<MoveCost> costs_;
  std::vector<std::uint32_t> row_ends_;

  struct Unknown {
    std::uint32_t place;  // Among `targets_`.
    Number parent;
  };
  std::vector<Unknown> unknown_;
  std::vector<Word> unknown_keys_;
};

}  // namespace parproof::detail
