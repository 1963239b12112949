#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "parproof/detail/context.hpp"
#include "parproof/race.hpp"

namespace parproof::detail {

/// The Markov chain of a race. Its rows are the unfinished states from which the game can end, in
/// the order of their keys. After them come columns with no row: a win for each player, and last
/// one for all the traps, from which it never ends.
class Chain {
 public:
  /// Throws `Stopped`; at once if the race's size says that it cannot fit.
  Chain(const Race& race, Context& context);

  /// What the chain and its analysis need, roughly.
  static double bytes_for(const Race& race);

  [[nodiscard]] std::size_t rows() const { return standings_.size(); }
  [[nodiscard]] std::size_t trap_column() const { return rows() + players_; }
  [[nodiscard]] std::size_t columns() const { return trap_column() + 1; }
  /// The trap's column if the game cannot end at all.
  [[nodiscard]] std::size_t start() const { return start_; }
  [[nodiscard]] Standing standing(std::size_t row) const { return standings_[row]; }
  [[nodiscard]] std::size_t entries() const { return columns_.size(); }
  [[nodiscard]] int players() const { return players_; }
  /// The fewest turns to the end, or -1.
  [[nodiscard]] int fewest() const { return fewest_; }
  [[nodiscard]] bool can_trap() const { return can_trap_; }

  /// Where the turns from a row lead, and the probability of each.
  [[nodiscard]] std::span<const std::uint32_t> columns_in(std::size_t row) const {
    return {columns_.data() + starts_[row], columns_.data() + starts_[row + 1]};
  }
  [[nodiscard]] const double* chances_in(std::size_t row) const {
    return chances_.data() + chance_starts_[row];
  }

  /// Calls `visit(column, probability)` for each of them.
  void for_each_in(std::size_t row, const auto& visit) const {
    const double* chance = chances_in(row);
    for (const std::size_t column : columns_in(row)) visit(column, *chance++);
  }

  /// For each column, whether play from there can reach a trap.
  [[nodiscard]] std::vector<bool> risks() const;

 private:
  int players_;
  int fewest_ = -1;
  bool can_trap_ = false;
  std::size_t start_ = 0;
  Buffer<std::uint32_t> starts_;
  Buffer<std::uint32_t> columns_;
  /// Rows with the same probabilities share them, so that they stay in the cache.
  Buffer<std::uint32_t> chance_starts_;
  Buffer<double> chances_;
  Buffer<Standing> standings_;
  /// For the vectors of the solvers and of the distribution.
  Reservation vectors_;
};

/// Moves that lead to a position from which the game can never end; nothing if there is none.
/// Throws `Stopped`.
std::optional<std::vector<std::string>> way_into_trap(const Race& race, Context& context);

/// The places that a lone player can reach and never finish from, as indices into its `places()`.
/// Throws `Stopped`.
std::vector<std::size_t> trapping_places(const Race& alone, Context& context);

}  // namespace parproof::detail
