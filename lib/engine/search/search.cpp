#include "parproof/detail/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "chance/openings.hpp"
#include "cluster/cluster.hpp"
#include "parproof/errors.hpp"
#include "score/highest_score.hpp"
#include "search/algorithms.hpp"

namespace parproof::detail {
namespace {

/// What can be learnt from the start alone. Every search builds on this.
void inspect_start(Proof& proof) {
  const Space& space = proof.space();
  const Key start = space.start();
  if (space.find_solved(start)) {
    proof.offer(start);
  } else if (std::string reason = space.refutation(); !reason.empty()) {
    proof.refute(std::move(reason));
  } else {
    std::array<int, 1> bound{};
    proof.prepare_outside_bound();
    proof.lower_bounds(start, bound);
    proof.raise_lower_bound(std::max(1, bound[0]));
  }
}

void check_spreading(const Space& space, const Algorithm& algorithm, const Context& context) {
  if (context.options().disk.folder.empty() && context.cluster() == nullptr) return;
  const auto refuse = [](std::string_view what) {
    throw UsageError(fmt::format("{} cannot use a disk or a cluster", what));
  };
  if (!algorithm.spreads)
    refuse(fmt::format("auto, bfs and bidirectional can, but {}", algorithm.name));
  if (space.abilities().has(Ability::scored)) refuse("a search for the highest score");
  if (context.options().top != 0) refuse("a ranking of first moves");
}

}  // namespace

void check_algorithm(const Options& options) { parse_algorithm(options); }

bool asks_for_proof(const Options& options) {
  return !options.any && parse_algorithm(options).proves;
}

Finding search(const Space& space, Context& context, const Trail& known) {
  const Algorithm algorithm = parse_algorithm(context.options());
  if ((space.abilities() & algorithm.needs).names() != algorithm.needs.names()) {
    throw UsageError(fmt::format("{} needs a level that is {}; try --algorithm auto",
                                 algorithm.name, fmt::join(algorithm.needs.names(), " and ")));
  }
  check_spreading(space, algorithm, context);
  if (space.abilities().has(Ability::scored)) {
    return space.abilities().has(Ability::chance) ? rank_openings(space, context)
                                                  : search_highest_score(space, context, algorithm);
  }
  const bool automatic = algorithm.name == "auto";
  Proof proof(space, context);
  if (run_stage(proof, automatic ? "inspection" : algorithm.name, inspect_start) == Limit::none) {
    if (automatic && context.options().techniques.notes && !known.empty()) {
      proof.begin_stage("notes");
      proof.offer(known);
    }
    run_stage(proof, algorithm.name, algorithm.run);
  }
  Finding finding = proof.finding();
  if (Cluster* cluster = context.cluster())
    finding.verdict.statistics =
        cluster->finish(finding.verdict.stopped_by, finding.verdict.statistics);
  return finding;
}

}  // namespace parproof::detail
