#include <fmt/format.h>

#include <algorithm>

#include "bench/plots.hpp"
#include "commands/commands.hpp"
#include "level_run.hpp"
#include "output/progress.hpp"
#include "parproof/detail/quantities.hpp"

namespace parproof::cli {
namespace {

using workflow::Contender;
using workflow::Json;

struct BenchOptions {
  std::vector<std::string> paths;
  ReadOptions reading;
  SearchOptions search{.search = {.time_limit = usual_time_limit}};
  std::vector<std::string> algorithms;
  std::vector<std::string> heuristics;
  std::vector<double> weights;
  std::vector<unsigned> threads;
  std::size_t repeats = 1;
  std::string csv;
  std::string report;
};

void declare_bench(Syntax& syntax, BenchOptions& options) {
  declare_paths(syntax, options.paths, options.reading);
  declare_search(syntax, options.search, options.reading);
  for (const char* name : {"--algorithm", "--heuristic", "--weight", "--threads"})
    syntax.remove(name);
  syntax.repeated_option("--algorithm", "LIST", "As in astar,idastar:table=64M (default: auto)",
                         [&](const std::string& list) {
                           std::ranges::copy(workflow::split_algorithms(list),
                                             std::back_inserter(options.algorithms));
                         });
  syntax.repeated_option("--heuristic", "LIST", "Those that 'parproof puzzles' lists",
                         [&](const std::string& list) {
                           for (const std::string_view name : split_words(list, ","))
                             options.heuristics.emplace_back(name);
                         });
  syntax.repeated_option("--weight", "LIST", "For astar, as in 1,1.5,2",
                         [&](const std::string& list) {
                           for (const std::string_view weight : split_words(list, ","))
                             options.weights.push_back(parse_real(std::string(weight), 1, 100));
                         });
  syntax.repeated_option("--threads", "LIST", "As in 1,2 (default: 1)",
                         [&](const std::string& list) {
                           for (const std::string_view count : split_words(list, ","))
                             options.threads.push_back(parse_number(std::string(count), 1, 1024));
                         });
  syntax.option("--repeat", "N", "Runs of each (default: 1)",
                [&](const std::string& text) { options.repeats = parse_number(text, 1, 100'000); });
  syntax.option("--csv", "FILE", "Write every run", options.csv);
  syntax.option("--report", "FILE", "Write plots as HTML", options.report);
}

class Bench {
 public:
  Bench(const BenchOptions& options, Environment& environment)
      : options_(options),
        environment_(environment),
        console_(environment.console),
        contenders_(workflow::contenders_of(
            options.algorithms.empty() ? std::vector<std::string>{"auto"} : options.algorithms,
            options.heuristics, options.weights.empty() ? std::vector{1.0} : options.weights,
            options.threads.empty() ? std::vector{1U} : options.threads, environment.extensions)) {
    for (const Contender& contender : contenders_) {
      ReadOptions reading = options.reading;
      reading.input.settings.heuristic = contender.heuristic;
      Options search = solver_options(options.search, reading, environment).search;
      search.algorithm = contender.algorithm;
      search.threads = contender.threads;
      search.weight = contender.weight;
      setups_.push_back({std::move(search), catalogue_for(reading, environment)});
    }
  }

  ExitCode run() {
    LevelRun levels(options_.paths, options_.reading, environment_);
    if (!levels.packs_are_sound()) code_ = ExitCode::bad_input;
    const std::vector<workflow::Source>& sources = levels.inputs().sources;
    for (const Setup& setup : setups_) check_settings(levels.inputs(), setup.catalogue);
    ProgressDisplay display(console_, sources.size());
    for (std::size_t source = 0; source < sources.size(); ++source) {
      // An adapter takes its heuristic as it reads, so each contender has its own copy.
      std::vector<std::vector<workflow::LoadedLevel>> copies;
      for (const Setup& setup : setups_) copies.push_back(load(sources[source], setup.catalogue));
      for (std::size_t level = 0; level < copies[0].size() && !environment_.interrupt; ++level) {
        display.show(source, copies[0][level].name, nullptr);
        run_level(copies, level);
      }
    }
    finish();
    return code_;
  }

 private:
  struct Setup {
    Options search;
    workflow::Catalogue catalogue;
  };

  void run_level(const std::vector<std::vector<workflow::LoadedLevel>>& copies, std::size_t level) {
    for (const auto& copy : copies) {
      const workflow::LoadedLevel& loaded = copy[std::min(level, copy.size() - 1)];
      if (!loaded.level.error) continue;
      report_invalid(loaded, options_.reading, console_);
      code_ = worse(code_, ExitCode::bad_input);
      return;
    }
    const std::string& name = names_.emplace_back(copies[0][level].name);
    const std::size_t first = runs_.size();
    for (std::size_t index = 0; index < contenders_.size(); ++index) {
      const workflow::LoadedLevel& loaded = copies[index][level];
      const Options& search = setups_[index].search;
      const bool has_heuristic =
          !loaded.settings.heuristic.empty() || !options_for(loaded, search).heuristic.empty();
      prepare_tables_for(loaded, search);
      for (std::size_t repeat = 1; repeat <= options_.repeats && !environment_.interrupt;
           ++repeat) {
        Json run = run_isolated(loaded, search);
        // `auto` may choose a search that has no use for it.
        const bool is_heeded =
            workflow::heeds_heuristic(run["algorithm"].text(), loaded, environment_.extensions);
        if (has_heuristic && !is_heeded) ++unheeded_[index];
        run.set("heuristic",
                has_heuristic && is_heeded ? Json(contenders_[index].heuristic) : Json());
        record(std::move(run), contenders_[index], repeat);
      }
    }
    const auto runs = std::span(runs_).subspan(first);
    if (std::ranges::none_of(runs, workflow::is_answered)) code_ = worse(code_, ExitCode::limit);
    if (const std::string disagreement = workflow::find_disagreement(runs); !disagreement.empty()) {
      console_.complain(name, "the algorithms disagree: " + disagreement);
      code_ = worse(code_, ExitCode::negative);
    }
  }

  void record(Json run, const Contender& contender, std::size_t repeat) {
    run.set("contender", contender.label);
    run.set("algorithm", contender.algorithm);
    run.set("threads", contender.threads);
    run.set("weight", contender.weight);
    run.set("repeat", repeat);
    for (const std::string& name : machine_.names()) run.set(name, machine_[name]);
    if (!run["error"].is_null()) {
      console_.complain(fmt::format("{}: {}", run["level"].text(), contender.label),
                        run["error"]["message"].text());
      code_ = worse(code_, ExitCode::bad_input);
    }
    if (options_.reading.json) console_.json(run);
    console_.flush();
    runs_.push_back(std::move(run));
  }

  void finish() {
    std::size_t common = 0;
    auto standings = workflow::standings_of(runs_, contenders_, options_.repeats, common);
    for (const auto& [index, runs] : unheeded_)
      standings[index].label += fmt::format(" (unused in {})", counted(runs, "run"));
    if (!options_.reading.json) print_table(standings, common);
    if (!options_.csv.empty()) workflow::replace_file(options_.csv, workflow::runs_csv(runs_));
    if (!options_.report.empty())
      workflow::replace_file(options_.report, plots_page(standings, names_, machine_));
  }

  void print_table(const std::vector<workflow::Standing>& standings, std::size_t common) {
    const bool has_costs = std::ranges::any_of(runs_, [](const Json& run) {
      return run["objective"].text() == name_of(Objective::least_cost);
    });
    std::size_t width = 9;
    for (const workflow::Standing& standing : standings)
      width = std::max(width, standing.label.size());
    const auto row = [&](std::string_view label, const std::vector<std::string>& cells) {
      std::string text = fmt::format("{:<{}}", label, width);
      for (const std::string& cell : cells) text += fmt::format("{:>11}", cell);
      return text;
    };
    console_.line(row("algorithm", {"solved", has_costs ? "cost" : "length", "expanded",
                                    "generated", "set-up", "search", "memory"}),
                  Style::bold);
    for (const workflow::Standing& standing : standings) {
      const auto mean = [&](const char* name) { return standing.means[name].number(); };
      std::vector<std::string> cells = {
          fmt::format("{}/{}", standing.sorted_seconds().size(), standing.seconds.size())};
      if (!standing.means.names().empty()) {
        cells.insert(
            cells.end(),
            {fmt::format("{:.2f}", mean(has_costs ? "cost" : "length")),
             detail::format_count(mean("expanded")), detail::format_count(mean("generated")),
             detail::format_seconds(mean("setup_seconds")),
             detail::format_seconds(mean("search_seconds")),
             detail::format_bytes(static_cast<std::size_t>(mean("peak_resident_bytes")))});
      }
      console_.line(row(standing.label, cells));
    }
    console_.line(
        fmt::format("Means are over the {} that all solved, leaving aside any that solved none.",
                    counted(static_cast<long long>(common), "level")),
        Style::faint);
  }

  const BenchOptions& options_;
  Environment& environment_;
  Console& console_;
  std::vector<Contender> contenders_;
  std::vector<Setup> setups_;
  Json machine_ = workflow::environment_json();
  std::vector<std::string> names_;
  std::vector<Json> runs_;
  std::map<std::size_t, int> unheeded_;  // By contender, the runs that ignored its heuristic.
  ExitCode code_ = ExitCode::success;
};

ExitCode run_bench(const BenchOptions& options, Environment& environment) {
  return Bench(options, environment).run();
}

}  // namespace

Command bench_command() {
  return with_options(
      {"bench",
       "Compare algorithms on a set of levels",
       {"bench examples/game --algorithm bidirectional,astar --threads 1,2 --csv runs.csv"}},
      declare_bench, run_bench);
}

}  // namespace parproof::cli
