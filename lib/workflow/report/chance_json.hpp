#pragma once

#include "formats/json.hpp"
#include "parproof/options.hpp"
#include "parproof/race.hpp"

namespace parproof::workflow {

/// What the page knows of a race: the `odds` that its row shows, and the `chance` that is drawn.
struct ChanceJson {
  Json odds = Json::object();
  Json chance = Json::object();
};

/// When the odds cannot be had, `odds.stopped_by` says why.
ChanceJson chance_json(const Race& race, const Options& limits);

}  // namespace parproof::workflow
