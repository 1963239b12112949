#include "verify/verification.hpp"

#include <algorithm>

#include "parproof/verify.hpp"

namespace parproof {

void workflow::Verification::run(const Inputs& inputs, PackShelf& shelf, const Options& limits,
                                 const std::function<void(RunObserver)>& solve) const {
  Inspector inspector(shelf, policy, limits);
  int turn = 0;
  const auto admit = [&](LoadedLevel& loaded) {
    inspector.meet(loaded);
    if (baseline != nullptr) baseline->meet(loaded);
    turn = (turn % shards) + 1;
    return turn == shard;
  };
  solve({.admit = admit, .finish = [&](Outcome& outcome) {
           on_level(outcome, inspector.inspect(outcome, baseline));
         }});
  if (shard != 1) return;
  std::vector<const PackFile*> packs = inputs.packs;
  for (const PackFile* file : inspector.unreadable_packs()) {
    if (std::ranges::count(packs, file) == 0) packs.push_back(file);
  }
  for (const PackFile* file : packs) {
    if (const Inspection inspection = inspector.inspect(*file); !inspection.findings.empty())
      on_pack(*file, inspection);
  }
}

std::vector<Verified> verify(const VerifyRequest& request, const Options& options,
                             const Adapters& adapters) {
  using namespace workflow;
  const Catalogue catalogue(adapters, {request.puzzle, request.excluded, request.settings});
  Headings headings;
  for (const std::string& column : request.columns) headings.map(column);
  PackShelf shelf(Exclusions(request.excluded), headings);
  const Inputs inputs = gather(request.paths, catalogue, shelf);
  std::vector<Verified> all;
  Verification verification{.policy = {.strict = request.strict}};
  std::optional<Baseline> baseline;
  if (!request.baseline.empty())
    verification.baseline = &baseline.emplace(request.baseline, inputs, catalogue);
  verification.on_level = [&](const Outcome& outcome, const Inspection& inspection) {
    all.push_back({outcome.loaded.name, outcome.result, inspection.findings, inspection.undecided});
    if (outcome.loaded.level.error) all.back().result.reset();
  };
  verification.on_pack = [&](const PackFile& file, const Inspection& inspection) {
    all.push_back({.name = file.path.string(), .findings = inspection.findings});
  };
  verification.run(inputs, shelf, options, [&](const RunObserver& observer) {
    LevelSolver({.search = options, .cache = request.cache})
        .run(inputs.sources, catalogue, observer);
  });
  return all;
}

}  // namespace parproof
