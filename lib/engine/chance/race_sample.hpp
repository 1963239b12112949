#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "parproof/detail/context.hpp"
#include "parproof/race.hpp"
#include "parproof/result.hpp"

namespace parproof::detail {

struct RaceSample {
  static constexpr std::int64_t patience = 1'000'000;

  std::uint64_t games = 0;
  /// Those given up after `patience` turns. With any, there is no mean.
  std::uint64_t unfinished = 0;
  std::optional<Estimate> mean{};
  /// Empty without games.
  std::vector<Estimate> win{};
  Limit stopped_by = Limit::none;
};

/// Plays seeded games, and fewer than asked if a limit comes first.
RaceSample sample_race(const Race& race, Context& context, std::uint64_t games);

}  // namespace parproof::detail
