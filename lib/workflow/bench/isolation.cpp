#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <system_error>

#include "bench/runs.hpp"
#include "formats/result_json.hpp"
#include "parproof/detail/digest.hpp"
#include "parproof/detail/parallel.hpp"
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

double seconds_in(timeval time) {
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
}

}  // namespace

Json run_isolated(const LoadedLevel& loaded, const Options& options) {
  // A file, unlike a pipe, takes any amount without a reader.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> channel(std::tmpfile(), std::fclose);
  const pid_t parent = getpid();
  const pid_t child = channel ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "a run cannot be started");
  if (child == 0) {
    // It must not outlive a parent that is killed, even before this line.
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) _exit(1);
    std::fputs(run_here(loaded, options).dump().c_str(), channel.get());
    _exit(std::fflush(channel.get()));
  }
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) kill(child, SIGINT);

  std::optional<Json> run =
      Json::parse(read_bytes(fmt::format("/proc/self/fd/{}", fileno(channel.get()))));
  if (!run) {
    return failed_run(
        loaded, fmt::format("the run died: {}", WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                                                    : "it gave no result"));
  }
  Json statistics = (*run)["stats"];
  if (statistics.is_null()) return *run;
  statistics.set("search_seconds",
                 statistics["seconds"].number() - statistics["setup_seconds"].number());
  statistics.set("cpu_seconds", seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime));
  statistics.set("peak_resident_bytes", usage.ru_maxrss * 1024);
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
  utsname system{};
  uname(&system);
  std::string processor;
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; processor.empty() && std::getline(processors, line);) {
    if (line.starts_with("model name")) processor = trim(line.substr(line.find(':') + 1));
  }
  return Json::object({{"build", fmt::format("parproof {} {}, compiler {}", PARPROOF_VERSION,
                                             detail::build_identity().substr(0, 12), __VERSION__)},
                       {"machine", fmt::format("{} {}, {} cores, {} {}", processor,
                                               &system.machine[0], detail::available_cores(),
                                               &system.sysname[0], &system.release[0])}});
}

}  // namespace parproof::workflow
