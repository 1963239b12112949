#pragma once

#include <functional>

#include "explore/hints_file.hpp"
#include "formats/json.hpp"
#include "parproof/detail/cluster.hpp"
#include "parproof/explore.hpp"
#include "parproof/result.hpp"

namespace parproof::workflow {

/// Takes each listed solution as it is found, with what is known by then.
using SolutionSink = std::function<void(const Exploration&, const std::vector<std::string>&)>;

/// What a caller may add to a request.
struct ExploreSetting {
  /// The ranks that share the work.
  detail::Cluster* cluster = nullptr;
  /// With a sink, the listed solutions are not kept.
  SolutionSink sink{};
  /// Takes the hints, in place of the file that the request names.
  HintsFile* hints = nullptr;
  /// For `near`: what the search for the optimum came to, if it has been made.
  const Verdict* verdict = nullptr;
};

/// Throws `UsageError` for a request that contradicts itself or the options.
void check_request(const ExploreRequest& request, const Options& options,
                   const detail::Cluster* cluster);

/// `explore`. The options carry the identity for a disk.
Exploration explore_level(const Position& start, const ExploreRequest& request,
                          const Options& options, const ExploreSetting& setting = {});

void add_exploration(Json& object, const Exploration& exploration, const ExploreRequest& request);

}  // namespace parproof::workflow
