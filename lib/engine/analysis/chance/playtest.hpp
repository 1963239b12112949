#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "parproof/detail/context.hpp"
#include "parproof/detail/space.hpp"
#include "parproof/odds.hpp"
#include "parproof/result.hpp"

namespace parproof::detail {

/// `playtest`, within a context.
Playtest play_games(const Space& space, Context& context, const PlaytestPlan& plan);

}  // namespace parproof::detail
