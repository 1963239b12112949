#include "common_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <thread>

#include "parproof/detail/cluster.hpp"
#include "parproof/detail/parallel.hpp"
#include "parproof/detail/quantities.hpp"

namespace parproof::cli {

int parse_number(const std::string& text, int least, int most) {
  const std::optional<int> number = parse_integer(text);
  if (number && *number >= least && *number <= most) return *number;
  throw UsageError(
      fmt::format("expected a whole number from {} to {}, not {}", least, most, in_quotes(text)));
}

double parse_real(const std::string& text, double least, double most) {
  double number = least - 1;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, number).ptr == end && number >= least && number <= most)
    return number;
  throw UsageError(
      fmt::format("expected a number from {} to {}, not {}", least, most, in_quotes(text)));
}

std::uint64_t parse_sample_count(const std::string& text) {
  const std::uint64_t count = detail::parse_count(text);
  if (count >= 2 && count <= 1'000'000'000) return count;
  throw UsageError(fmt::format("expected from 2 to 1e9 games, not {}", in_quotes(text)));
}

void declare_reading(Syntax& syntax, ReadOptions& options) {
  Settings& settings = options.input.settings;
  syntax.flag("--json", "Print one JSON object a line", options.json);
  const Syntax::Section section(syntax, Syntax::Topic::reading);
  syntax.option("--puzzle", "NAME", "Read levels as this puzzle, whatever they look like",
                options.input.puzzle);
  syntax.repeated_option("--set", "KEY=VALUE", "A rule option that 'parproof puzzles' lists",
                         [&](const std::string& text) {
                           const std::size_t equals = text.find('=');
                           if (equals == std::string::npos) {
                             throw UsageError("expected KEY=VALUE, not " + in_quotes(text));
                           }
                           settings.options[text.substr(0, equals)] = text.substr(equals + 1);
                         });
  syntax.option("--seed", "N", "For anything random (default: 0)",
                [&](const std::string& text) { settings.seed = detail::parse_count(text); });
}

void declare_level(Syntax& syntax, std::string& level, ReadOptions& options) {
  syntax.argument("LEVEL", "A level; FILE#3 for one of many; - for standard input", level);
  declare_reading(syntax, options);
}

void declare_paths(Syntax& syntax, std::vector<std::string>& paths, ReadOptions& options) {
  syntax.arguments("PATH", "Levels, packs or folders; FILE#3 for one of many; - for standard input",
                   paths);
  declare_reading(syntax, options);
  const Syntax::Section section(syntax, Syntax::Topic::reading);
  syntax.repeated_option("--exclude", "GLOB", "Leave out these files and folders",
                         options.input.excluded);
  syntax.repeated_option("--column", "ROLE=HEADING",
                         "A pack's heading for level, name, perfect, three-star or two-star",
                         [&](const std::string& text) { options.input.headings.map(text); });
  syntax.flag("--verbose", "Say more, and list the files that were skipped", options.verbose);
}

void declare_limits(Syntax& syntax, Options& options) {
  const Syntax::Section section(syntax, Syntax::Topic::limits);
  syntax.option("--threads", "N", "Default: all cores",
                [&](const std::string& text) { options.threads = parse_number(text, 1, 1024); });
  syntax.option(
      "--time-limit", "TIME",
      fmt::format("For each level: 500ms, 30s, 5m, 2h or none (default: {})",
                  options.time_limit ? fmt::format("{:g}s", options.time_limit->count()) : "none"),
      [&](const std::string& text) { options.time_limit = detail::parse_duration(text); });
  syntax.option("--node-limit", "N", "For each level: states expanded",
                [&](const std::string& text) { options.node_limit = detail::parse_count(text); });
  syntax.option("--memory-limit", "SIZE",
                "For the whole process: 512M, 2G (default: most of what is free)",
                [&](const std::string& text) { options.memory_limit = detail::parse_bytes(text); });
}

void declare_search(Syntax& syntax, SearchOptions& options, ReadOptions& reading) {
  declare_limits(syntax, options.search);
  const Syntax::Section section(syntax, Syntax::Topic::search);
  syntax.option("--algorithm", "NAME",
                fmt::format("{}; as in beam:width=5000 (default: auto)",
                            fmt::join(workflow::algorithm_names(), ", ")),
                options.search.algorithm);
  syntax.option("--heuristic", "NAME", "One that 'parproof puzzles' lists",
                reading.input.settings.heuristic);
  syntax.option("--weight", "W", "Weighted A*: at most W times the optimum",
                [&](const std::string& text) { options.search.weight = parse_real(text, 1, 100); });
  syntax.flag("--any", "Any solution will do", options.search.any);
  Techniques& techniques = options.search.techniques;
  syntax.negation("--no-symmetry", "Store symmetric states apart", techniques.symmetry);
  syntax.negation("--no-groups", "Use no group theory", techniques.groups);
  syntax.negation("--no-splits", "Add up no tables for two classes of moves", techniques.splits);
  syntax.negation("--no-notes", "Take no upper bound from a level's notes", techniques.notes);
  syntax.option(
      "--samples", "N", "Games behind each figure, where chance takes part",
      [&](const std::string& text) { options.search.samples = parse_sample_count(text); });
  const Syntax::Section cache(syntax, Syntax::Topic::cache);
  syntax.option("--cache", "DIR", "Where results are kept (default: ~/.cache/parproof)",
                options.cache);
  syntax.flag("--no-cache", "Neither read nor write the cache", options.no_cache);
}

void declare_proof(Syntax& syntax, SearchOptions& options, ReadOptions& reading) {
  declare_search(syntax, options, reading);
  syntax.remove("--any");
  syntax.remove("--weight");
  syntax.idle({"--samples"});
}

void declare_cross_check(Syntax& syntax, Options& options) {
  syntax.flag("--cross-check", "Prove each verdict again by plain search", options.cross_check);
}

void declare_checks(Syntax& syntax, Options& options, workflow::Policy& policy,
                    std::string& baseline) {
  declare_cross_check(syntax, options);
  syntax.flag("--strict", "Make every warning an error", policy.strict);
  syntax.repeated_option("--error", "CODE", "Make this warning an error", policy.errors);
  syntax.repeated_option("--allow", "CODE",
                         "Make this finding a warning; 'unknown' accepts undecided levels",
                         policy.allowed);
  syntax.option("--baseline", "FILE", "Compare with the output of an earlier verify --json",
                baseline);
}

void declare_disk(Syntax& syntax, Disk& disk) {
  syntax.option("--disk", "DIR", "Keep the layers of the search in this folder", disk.folder);
  syntax.flag("--resume", "Go on from the layers that --disk DIR holds", disk.resume);
}

Options completed(Options options, const ReadOptions& reading, const Environment& environment) {
  if (options.disk.resume && options.disk.folder.empty())
    throw UsageError("--resume needs --disk DIR");
  options.interrupt = &environment.interrupt;
  options.seed = reading.input.settings.seed;
  if (environment.cluster == nullptr) return options;
  if (options.threads == 0) {
    options.threads = std::clamp(std::thread::hardware_concurrency() / environment.neighbours, 1U,
                                 detail::available_cores());
  }
  if (!options.memory_limit)
    options.memory_limit = detail::default_memory_limit() / environment.neighbours;
  if (options.node_limit) *options.node_limit /= environment.cluster->size();
  return options;
}

workflow::Catalogue catalogue_for(const ReadOptions& reading, const Environment& environment) {
  workflow::InputOptions input = reading.input;
  if (const auto& outside = environment.outside) {
    input.puzzle = outside->puzzle;
    input.is_level = outside->is_level;
    input.game_file = outside->game_file;
  }
  // The engine takes an outside heuristic, and adapters know nothing of it.
  if (environment.extensions.heuristic(input.settings.heuristic) != nullptr)
    input.settings.heuristic.clear();
  return {environment.adapters, std::move(input)};
}

workflow::Path cache_folder(const std::string& named, bool is_off) {
  if (is_off) return {};
  return named.empty() ? workflow::default_cache_folder() : workflow::Path(named);
}

workflow::SolverOptions solver_options(const SearchOptions& options, const ReadOptions& reading,
                                       const Environment& environment) {
  workflow::SolverOptions solver{.search = completed(options.search, reading, environment),
                                 .cluster = environment.cluster};
  // Ranks with different caches would take different steps.
  if (environment.cluster == nullptr) solver.cache = cache_folder(options.cache, options.no_cache);
  if (!solver.cache.empty()) solver.search.table_folder = solver.cache / "tables";
  solver.search.extensions = &environment.extensions;
  if (environment.extensions.heuristic(reading.input.settings.heuristic) != nullptr) {
    solver.search.heuristic = reading.input.settings.heuristic;
  }
  return solver;
}

}  // namespace parproof::cli
