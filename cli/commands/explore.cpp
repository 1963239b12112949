#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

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
  std::string level;
  ReadOptions reading;
  Options limits;
  ExploreRequest request;
};

void declare_explore(Syntax& syntax, ExploreOptions& options) {
  declare_level(syntax, options.level, options.reading);
  declare_limits(syntax, options.limits);
  declare_disk(syntax, options.limits.disk);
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
  syntax.option("--hints", "FILE", "Write the best move from every state as CSV",
                options.request.hints);
}

ExitCode run_explore(const ExploreOptions& options, Environment& environment) {
  const auto loaded = load_level(options.level, options.reading, environment);
  if (!loaded) return ExitCode::bad_input;
  const std::unique_ptr<Position> start = loaded->level.start();
  require_goal(*loaded, "explore");

  ProgressDisplay display(environment.console, 1);
  Options limits = options_for(*loaded, completed(options.limits, options.reading, environment));
  limits.disk.identity = disk_identity(*loaded, *start);
  limits.on_progress = [&](const Progress& progress) { display.show(0, loaded->name, &progress); };
  ExplorationPrinter printer(environment.console, options.reading.json);
  const auto figures_of = [&](const Exploration& exploration) {
    Json object = level_json(*loaded);
    add_exploration(object, exploration, options.request);
    return object;
  };
  const auto begin = [&](const Exploration& exploration) {
    if (printer.has_begun()) return;
    if (!options.reading.json) print_heading(environment.console, *loaded);
    printer.begin(figures_of(exploration));
  };
  const Exploration exploration = workflow::explore_level(
      *start, options.request, limits, environment.cluster,
      [&](const Exploration& so_far, const std::vector<std::string>& moves) {
        begin(so_far);
        printer.add(moves);
      });
  begin(exploration);
  printer.finish(figures_of(exploration));
  if (exploration.stopped_by == Limit::none) return ExitCode::success;
  if (options.request.exports())
    environment.console.complain("parproof",
                                 "a limit left the exported files partial or unwritten");
  return ExitCode::limit;
}

}  // namespace

Command explore_command() {
  return with_options({"explore",
                       "Map the positions that play can reach",
                       {"explore examples/game/levels/stripes.txt --list 3",
                        "explore examples/game/levels/stripes.txt --dot stripes.dot --only-optimal",
                        "explore examples/game/levels/cogs.txt --whole --counts"}},
                      declare_explore, run_explore);
}

}  // namespace parproof::cli
