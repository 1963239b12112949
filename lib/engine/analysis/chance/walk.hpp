#pragma once

#include <vector>

#include "analysis/chance/chain.hpp"

namespace parproof::detail {

/// Follows all games of a chain turn by turn. Once the spread of the unfinished ones has settled,
/// the same share ends in every round, and a turn costs nothing more.
class Walk {
 public:
  /// The chain must outlive it.
  Walk(const Chain& chain, Context& context);

  /// Returns the chance that the game ends on this turn. Throws `Stopped`.
  long double step();

  /// The chance that the game is not over but can still end, and that it never can.
  [[nodiscard]] long double live() const { return live_; }
  [[nodiscard]] long double trapped() const { return trapped_; }

 private:
  /// Of the games that were live before a turn.
  struct Shares {
    long double ended = 0;
    long double trapped = 0;
  };

  /// The rows in which one player is to move, copied together so that a turn reads memory in order.
  /// Its columns are the ending, the trap, and then the rows of the next player.
  struct Phase {
    std::vector<std::uint32_t> starts = {0};
    std::vector<std::uint32_t> columns{};
    std::vector<const double*> chances{};
    /// Of the latest such turn.
    Shares shares{};
  };

  static constexpr std::uint32_t end_column = 0;
  static constexpr std::uint32_t trap_column = 1;
  static constexpr std::uint32_t first_row = 2;

  void spread(Phase& phase, const Phase& following);
  void look_for_settling();

  Context& context_;
  Reservation room_;
  std::vector<Phase> phases_;
  std::size_t turn_ = 0;
  long double live_ = 1;
  long double trapped_ = 0;
  bool settled_ = false;
  std::vector<double> now_;
  std::vector<double> next_;
  /// From some rounds ago: the spread, scaled to a sum of one, and the share that left in a round.
  std::vector<double> earlier_;
  long double earlier_leaving_ = 0;
};

}  // namespace parproof::detail
