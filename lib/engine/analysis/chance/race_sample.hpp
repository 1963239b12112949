#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "parproof/detail/context.hpp"
#include "parproof/odds.hpp"
#include "parproof/race.hpp"
#include "parproof/result.hpp"

namespace parproof::detail {

/// Plays seeded games, and fewer than asked if a limit comes first.
RaceSample sample_race(const Race& race, Context& context, std::uint64_t games);

}  // namespace parproof::detail
