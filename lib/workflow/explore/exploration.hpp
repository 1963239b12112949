#pragma once

#include "formats/json.hpp"
#include "parproof/detail/cluster.hpp"
#include "parproof/explore.hpp"

namespace parproof::workflow {

/// `explore`, perhaps shared among ranks. The options carry the identity for a disk.
Exploration explore_level(const Position& start, const ExploreRequest& request,
                          const Options& options, detail::Cluster* cluster);

void add_exploration(Json& object, const Exploration& exploration, const ExploreRequest& request);

}  // namespace parproof::workflow
