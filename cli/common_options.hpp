#pragma once

#include <chrono>
#include <optional>

#include "command.hpp"
#include "input/gather.hpp"
#include "solving/algorithm_table.hpp"
#include "solving/level_solver.hpp"
#include "verify/findings.hpp"

// Options that several commands share.

namespace parproof::cli {

/// For every command that reads levels.
struct ReadOptions {
  workflow::InputOptions input{};
  bool json = false;
  bool verbose = false;
};

/// For every command that searches.
struct SearchOptions {
  Options search{};
  std::string cache{};
  bool no_cache = false;
};

/// The default of the commands that run over whole games.
constexpr std::chrono::seconds usual_time_limit{60};

void declare_reading(Syntax& syntax, ReadOptions& options);

void declare_level(Syntax& syntax, std::string& level, ReadOptions& options);

/// PATH..., and what bears on walking folders.
void declare_paths(Syntax& syntax, std::vector<std::string>& paths, ReadOptions& options);

/// Threads and limits. The help gives the time limit that `options` has now as the default.
void declare_limits(Syntax& syntax, Options& options);

/// Limits, the algorithm and the cache.
void declare_search(Syntax& syntax, SearchOptions& options, ReadOptions& reading);

/// The same without the options that give up the proof.
void declare_proof(Syntax& syntax, SearchOptions& options, ReadOptions& reading);

void declare_cross_check(Syntax& syntax, Options& options);

/// What bears on the findings of `verify`.
void declare_checks(Syntax& syntax, Options& options, workflow::Policy& policy,
                    std::string& baseline);

void declare_disk(Syntax& syntax, Disk& disk);

/// Adds what every search gets: the seed, the interrupt, and a rank's share of the machine.
/// Throws `UsageError`.
Options completed(Options options, const ReadOptions& reading, const Environment& environment);

/// A number in a range. Throws `UsageError`.
int parse_number(const std::string& text, int least, int most);
double parse_real(const std::string& text, double least, double most);

/// A number of games, also written as `1e5`. Throws `UsageError`.
std::uint64_t parse_sample_count(const std::string& text);

workflow::Catalogue catalogue_for(const ReadOptions& reading, const Environment& environment);

/// By the values of --cache and --no-cache. Empty for no cache.
workflow::Path cache_folder(const std::string& named, bool is_off);

workflow::SolverOptions solver_options(const SearchOptions& options, const ReadOptions& reading,
                                       const Environment& environment);

}  // namespace parproof::cli
