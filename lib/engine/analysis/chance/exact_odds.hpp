#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "parproof/detail/context.hpp"
#include "parproof/odds.hpp"
#include "parproof/race.hpp"

namespace parproof::detail {

enum class Detail : std::uint8_t { mean_and_wins, full };

/// Throws `Stopped` and `Imprecise`.
ExactOdds exact_odds(const Race& race, Context& context, Detail detail);

}  // namespace parproof::detail
