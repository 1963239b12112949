#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/json.hpp"
#include "input/load.hpp"
#include "parproof/options.hpp"

namespace parproof::workflow {

/// One way to solve levels.
struct Contender {
  std::string algorithm;
  /// Empty for each puzzle's default.
  std::string heuristic;
  unsigned threads = 1;
  double weight = 1;
  /// What tells it from the others of its benchmark.
  std::string label{};
};

/// Each algorithm with each heuristic that it heeds, each weight that it takes, and each count of
/// threads. Throws `UsageError`.
std::vector<Contender> contenders_of(const std::vector<std::string>& algorithms,
                                     std::vector<std::string> heuristics,
                                     const std::vector<double>& weights,
                                     const std::vector<unsigned>& threads,
                                     const Extensions& extensions);

/// Splits `a,b:x=1,y=2,c` into three.
std::vector<std::string> split_algorithms(std::string_view list);

/// Solves a level in a process of its own, so that its peak memory is its own and a crash ends no
/// other run. Returns the object of `solve`, with `cpu_seconds` and `peak_resident_bytes` in its
/// `stats`. No other thread may be running.
Json run_isolated(const LoadedLevel& loaded, const Options& options);

/// Builds any tables that a run would, and leaves them in the options' folder for it.
void prepare_tables_for(const LoadedLevel& loaded, Options options);

/// The build, and the machine that it runs on.
Json environment_json();

/// Says how two of a level's runs contradict each other; empty if none do.
std::string find_disagreement(std::span<const Json> runs);

/// One line for each run, under a heading.
std::string runs_csv(std::span<const Json> runs);

/// Whether a run gave the answer that was asked of it.
inline bool is_answered(const Json& run) { return run["answered"].is_true(); }

/// One contender's results.
struct Standing {
  std::string label;
  /// For each level, the mean search time of its repeats; none unless all were answered.
  std::vector<std::optional<double>> seconds{};
  /// The means of `length`, `cost` and each of `stats`, over the common levels. Empty if it
  /// answered none.
  Json means = Json::object();

  [[nodiscard]] std::vector<double> sorted_seconds() const;
};

/// `runs` go by level, then contender, then repeat. Sets `common` to the number of levels that
/// were answered by every contender that answered any.
std::vector<Standing> standings_of(std::span<const Json> runs,
                                   const std::vector<Contender>& contenders, std::size_t repeats,
                                   std::size_t& common);

}  // namespace parproof::workflow
