
#include "commands/commands.hpp"
#include "explore/exploration.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/exploration.hpp"
#include "output/progress.hpp"

namespace parproof::cli {
namespace {

using workflow::Json;

struct ExploreOptions {
  std::vector<std::string> paths;
  ReadOptions reading;
  SearchOptions search;
  ExploreRequest request;
};

void declare_explore(Syntax& syntax, ExploreOptions& options) {
  declare_paths(syntax, options.paths, options.reading);
  declare_proof(syntax, options.search, options.reading);
  declare_disk(syntax, options.search.search.disk);
  syntax.option("--near", "K", "Map only the positions on solutions within K moves of the best",
                [&](const std::string& text) {
                  options.request.near = parse_number(text, 0, 1'000'000'000);
                });
  syntax.flag("--whole", "Play on from solved states", options.request.whole);
  syntax.flag("--counts", "Only count, which needs far less memory", options.request.counts_only);
  syntax.option("--list", "N", "Print up to N optimal solutions", [&](const std::string& text) {
    options.request.list = parse_number(text, 0, 1'000'000);
  });
  syntax.option(
      "--within", "N", "The moves that random play gets (default: twice the optimum)",
      [&](const std::string& text) { options.request.within = parse_number(text, 0, 1'000'000); });
  syntax.option("--dot", "FILE", "Write the graph for Graphviz", options.request.dot);
  syntax.option("--graphml", "FILE", "Write the graph as GraphML", options.request.graphml);
  syntax.flag("--only-optimal", "Write only the optimal solutions' part of the graph",
              options.request.only_optimal);
  syntax.option("--hints", "FILE", "Write the best move from every state, as CSV or .json",
                options.request.hints);
}

/// Explores one level after another, and gathers their hints in one file.
class ExploreRun {
 public:
  ExploreRun(const ExploreOptions& options, Environment& environment)
      : options_(options),
        environment_(environment),
        solver_(solver_options(options.search, options.reading, environment)) {
    workflow::check_request(options.request, solver_.search, environment.cluster);
  }

  ExitCode run() {
    if (!options_.request.near && options_.request.hints.empty()) {
      if (options_.paths.size() > 1) throw UsageError("name one level, or add --near or --hints");
      const auto loaded = load_level(options_.paths[0], options_.reading, environment_);
      if (!loaded) return ExitCode::bad_input;
      add(*loaded, solver_.search);
      return code_;
    }
    LevelRun levels(options_.paths, options_.reading, environment_);
    if (!levels.packs_are_sound()) code_ = ExitCode::bad_input;
    prepare_files(levels);
    if (options_.request.near) {
      levels.solve(solver_, {.finish = [&](workflow::Outcome& outcome) {
                     add(outcome.loaded, outcome.limits_left(solver_.search), &outcome.result);
                   }});
    } else {
      levels.for_each([&](const workflow::LoadedLevel& loaded) {
        warn_of_doubts(loaded, environment_.console);
        add(loaded, solver_.search);
      });
    }
    if (hints_ && !environment_.interrupt) hints_->finish();
    return code_;
  }

 private:
  void prepare_files(const LevelRun& levels) {
    int count = 0;
    bool has_costs = false;
    levels.for_each([&](const workflow::LoadedLevel& loaded) {
      has_many_ = ++count > 1 || loaded.listed;
      has_costs = has_costs || loaded.level.objective == Objective::least_cost;
    });
    const ExploreRequest& request = options_.request;
    if (count > 1 && (!request.dot.empty() || !request.graphml.empty()))
      throw UsageError("--dot and --graphml write the graph of one level; name one");
    if (!request.hints.empty()) hints_.emplace(request.hints, has_many_, has_costs);
  }

  void add(const workflow::LoadedLevel& loaded, const Options& limits,
           const Verdict* verdict = nullptr) {
    Console& console = environment_.console;
    if (loaded.level.error) {
      report_invalid(loaded, options_.reading, console);
      code_ = worse(code_, ExitCode::bad_input);
      return;
    }
    try {
      require_goal(loaded, "explore");
      if (explore_one(loaded, limits, verdict) == Limit::none) return;
    } catch (const UsageError& error) {
      if (!has_many_) throw;
      console.complain(loaded.name, error.what());
      code_ = worse(code_, ExitCode::bad_input);
      return;
    }
    code_ = worse(code_, ExitCode::limit);
    if (has_many_ && hints_) {
      console.complain(loaded.name, "a limit came first, so this level has no hints");
    } else if (options_.request.exports()) {
      console.complain("parproof", "a limit left the exported files partial or unwritten");
    }
  }

  Limit explore_one(const workflow::LoadedLevel& loaded, Options limits, const Verdict* verdict) {
    Console& console = environment_.console;
    const std::unique_ptr<Position> start = loaded.level.start();
    ProgressDisplay display(console, 1);
    limits = options_for(loaded, std::move(limits));
    limits.disk.identity = disk_identity(loaded, *start);
    limits.on_progress = [&](const Progress& progress) { display.show(0, loaded.name, &progress); };
    ExplorationPrinter printer(console, options_.reading.json);
    const auto figures_of = [&](const Exploration& exploration) {
      Json object = level_json(loaded);
      add_exploration(object, exploration, options_.request);
      return object;
    };
    const auto begin = [&](const Exploration& exploration) {
      if (printer.has_begun()) return;
      if (!options_.reading.json) print_heading(console, loaded);
      printer.begin(figures_of(exploration));
    };
    const auto list = [&](const Exploration& so_far, const std::vector<std::string>& moves) {
      begin(so_far);
      printer.add(moves);
    };
    if (hints_) hints_->begin_level(loaded.name);
    const Exploration exploration =
        workflow::explore_level(*start, options_.request, limits,
                                {environment_.cluster, list, hints_ ? &*hints_ : nullptr, verdict});
    begin(exploration);
    printer.finish(figures_of(exploration));
    console.flush();
    return exploration.stopped_by;
  }

  const ExploreOptions& options_;
  Environment& environment_;
  workflow::SolverOptions solver_;
  std::optional<workflow::HintsFile> hints_;
  bool has_many_ = false;
  ExitCode code_ = ExitCode::success;
};

ExitCode run_explore(const ExploreOptions& options, Environment& environment) {
  return ExploreRun(options, environment).run();
}

}  // namespace

Command explore_command() {
  return with_options({"explore",
                       "Map the positions that play can reach",
                       {"explore examples/game/levels/stripes.txt --list 3",
                        "explore examples/game/levels/stripes.txt --dot stripes.dot --only-optimal",
                        "explore examples/game/levels/cogs.txt --whole --counts",
                        "explore examples/game/packs/first_steps.txt --near 2 --hints hints.json"}},
                      declare_explore, run_explore);
}

}  // namespace parproof::cli
