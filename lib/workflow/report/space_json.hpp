#pragma once

#include "parproof/options.hpp"
#include "parproof/position.hpp"
#include "report/picture_json.hpp"

namespace parproof::workflow {

/// A look at the states nearest the start, which takes milliseconds.
Json space_json(const Position& start, const Options& limits, PictureSet& pictures);

}  // namespace parproof::workflow
