#pragma once

#include <array>

#include "formats/json.hpp"
#include "parproof/odds.hpp"

namespace parproof::workflow {

/// The percentiles of the score that `odds` gives.
constexpr std::array<int, 7> usual_percents = {5, 10, 25, 50, 75, 90, 95};

void add_playtest(Json& object, const Playtest& playtest);

}  // namespace parproof::workflow
