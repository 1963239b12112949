#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "parproof/detail/context.hpp"
#include "parproof/race.hpp"

namespace parproof::detail {

struct PlaceOdds {
  Race::Place place;
  /// The turns that begin here while the game can still end.
  double visits = 0;
  /// Averaged over those visits. Nothing if there are none, or if the game may never end.
  std::optional<double> turns_to_go{};
};

/// Lengths count the turns of all players. A figure that is infinite or does not exist is unset.
struct ExactOdds {
  std::optional<double> mean{};
  std::vector<double> win{};
  bool can_trap = false;
  /// The chance that the game never ends.
  double endless = 0;
  std::optional<int> fewest{};

  // Only `Detail::full` is sure to give the rest.
  std::optional<double> variance{};
  std::optional<std::int64_t> median{};
  std::optional<std::int64_t> mode{};
  double p_fewest = 0;
  /// Entry t is the chance of length t. It ends where less than 1e-12 remains, or is cut short.
  std::vector<double> distribution{};
  bool cut_short = false;
  /// Where players do not meet, these are for the first to move, alone.
  std::vector<PlaceOdds> places{};

  std::uint64_t states = 0;
  double residual = 0;
};

enum class Detail : std::uint8_t { mean_and_wins, full };

/// Throws `Stopped` and `Imprecise`.
ExactOdds exact_odds(const Race& race, Context& context, Detail detail);

}  // namespace parproof::detail
