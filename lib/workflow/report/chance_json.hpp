#pragma once

#include "parproof/options.hpp"
#include "parproof/race.hpp"
#include "report/picture_json.hpp"

namespace parproof::workflow {

/// A level's `chance`, or null when its odds cannot be had within the limits.
Json chance_json(const Race& race, const Options& limits, PictureSet& pictures);

}  // namespace parproof::workflow
