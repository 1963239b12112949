#include <fmt/format.h>

#include <algorithm>

#include "bench/runs.hpp"
#include "forked_run.hpp"
#include "formats/result_json.hpp"
#include "machine.hpp"
#include "parproof/detail/digest.hpp"
#include "parproof/detail/search.hpp"
#include "parproof/search.hpp"
#include "parproof/solve.hpp"
#include "parproof/version.hpp"

namespace parproof::workflow {
namespace {

Json failed_run(LoadedLevel loaded, const std::string& message) {
  loaded.level.error = InputError(0, message);
  return level_json(loaded);
}

bool is_answer(const Result<std::string>& result, const Options& options) {
  if (result.status != Status::bounded) return result.status != Status::unknown;
  if (!detail::asks_for_proof(options)) return true;
  // An outside algorithm's parameters, such as a weight, may make it end without a proof.
  return result.stopped_by == Limit::none && options.extensions != nullptr &&
         std::ranges::count(options.extensions->algorithms, result.algorithm,
                            &NamedAlgorithm::name) != 0;
}

Json run_here(const LoadedLevel& loaded, const Options& options) {
  try {
    const Result<std::string> result = solve(*loaded.level.start(), options_for(loaded, options));
    Json object = level_json(loaded);
    add_result(object, result);
    object.set("answered", is_answer(result, options));
    return object;
  } catch (const std::exception& error) {
    return failed_run(loaded, error.what());
  }
}

}  // namespace

Json run_isolated(const LoadedLevel& loaded, const Options& options) {
  const detail::ForkedRun forked =
      detail::run_forked([&] { return run_here(loaded, options).dump(); });
  std::optional<Json> run = Json::parse(forked.output);
  if (!run) {
    return failed_run(
        loaded, "the run died: " + (forked.signal.empty() ? "it gave no result" : forked.signal));
  }
  Json statistics = (*run)["stats"];
  if (statistics.is_null()) return *run;
  statistics.set("search_seconds",
                 statistics["seconds"].number() - statistics["setup_seconds"].number());
  statistics.set("cpu_seconds", forked.cpu_seconds);
  statistics.set("peak_resident_bytes", forked.peak_resident_bytes);
  run->set("stats", std::move(statistics));
  return *run;
}

void prepare_tables_for(const LoadedLevel& loaded, Options options) {
  if (options.table_folder.empty() ||
      !loaded.adapter->info().abilities.has(Ability::abstractable) ||
      !detail::uses_heuristic(options))
    return;
  options.algorithm = "astar";
  options.threads = 0;
  options.time_limit.reset();
  options.node_limit = 1;
  run_isolated(loaded, options);
}

Json environment_json() {
  return Json::object({{"build", fmt::format("parproof {} {}, compiler {}", PARPROOF_VERSION,
                                             detail::build_identity().substr(0, 12), __VERSION__)},
                       {"machine", detail::machine_description()}});
}

}  // namespace parproof::workflow
