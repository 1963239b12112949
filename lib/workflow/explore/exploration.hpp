#pragma once

#include <functional>

#include "formats/json.hpp"
#include "parproof/detail/cluster.hpp"
#include "parproof/explore.hpp"

namespace parproof::workflow {

/// Takes each listed solution as it is found, with what is known by then.
using SolutionSink = std::function<void(const Exploration&, const std::vector<std::string>&)>;

/// `explore`, perhaps shared among ranks. The options carry the identity for a disk. With a sink,
/// the listed solutions are not kept.
Exploration explore_level(const Position& start, const ExploreRequest& request,
                          const Options& options, detail::Cluster* cluster,
                          const SolutionSink& sink = {});

void add_exploration(Json& object, const Exploration& exploration, const ExploreRequest& request);

}  // namespace parproof::workflow
