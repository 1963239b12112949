#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "cluster/cluster.hpp"
#include "commands/commands.hpp"
#include "formats/graph_export.hpp"
#include "formats/result_json.hpp"
#include "graph/census.hpp"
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
  bool whole = false;
  bool counts = false;
  int list = 0;
  std::optional<int> within;
  std::string dot;
  std::string graphml;
  std::string hints;
  bool only_optimal = false;

  [[nodiscard]] bool exports() const { return !dot.empty() || !graphml.empty() || !hints.empty(); }
};

void declare_explore(Syntax& syntax, ExploreOptions& options) {
  declare_level(syntax, options.level, options.reading);
  declare_limits(syntax, options.limits);
  declare_disk(syntax, options.limits.disk);
  syntax.flag("--whole", "Play on from solved states", options.whole);
  syntax.flag("--counts", "Only count, which needs far less memory", options.counts);
  syntax.option("--list", "N", "Print up to N optimal solutions",
                [&](const std::string& text) { options.list = parse_number(text, 0, 1'000'000); });
  syntax.option(
      "--within", "N", "The moves that random play gets (default: twice the optimum)",
      [&](const std::string& text) { options.within = parse_number(text, 0, 1'000'000); });
  syntax.option("--dot", "FILE", "Write the graph for Graphviz", options.dot);
  syntax.option("--graphml", "FILE", "Write the graph as GraphML", options.graphml);
  syntax.flag("--only-optimal", "Write only the optimal solutions' part of the graph",
              options.only_optimal);
  syntax.option("--hints", "FILE", "Write the best move from every state as CSV", options.hints);
}

void add_census(Json& object, const detail::Census& census) {
  object.set("states", census.states());
  object.set("transitions", census.transitions);
  object.set("per_depth", census.per_depth);
  object.set("solved_states", census.solved_states);
  object.set("dead_ends", Json());
  object.set("optimal_solutions", Json());
}

/// A number where a script's integers can hold it, and otherwise its digits.
Json count_json(const std::string& digits) {
  std::int64_t count = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), count);
  return read.ec == std::errc{} ? Json(count) : Json(digits);
}

Json states_json(const workflow::GraphText& text, const std::vector<std::uint32_t>& states,
                 std::size_t most) {
  Json list = Json::array();
  for (std::size_t index = 0; index < std::min(most, states.size()); ++index) {
    list.add(text.position(states[index])->state_text());
  }
  return list;
}

void add_analysis(Json& object, const detail::Analysis& analysis, const Position& start,
                  const ExploreOptions& options) {
  const workflow::GraphText text(analysis, start);
  const detail::StateMap& map = analysis.map();
  object.set("dead_ends", analysis.dead_ends());
  object.set("optimal_solutions", count_json(analysis.optimal_solution_count()));
  object.set("length", analysis.distance(0));
  Json solutions = Json::array();
  for (const auto& way : analysis.optimal_solutions(options.list))
    solutions.add(text.moves_along(way));
  if (options.list > 0) object.set("solutions", std::move(solutions));
  if (!options.dot.empty()) workflow::replace_file(options.dot, text.dot(options.only_optimal));
  if (!options.graphml.empty())
    workflow::replace_file(options.graphml, text.graphml(options.only_optimal));
  if (map.stopped_by() != Limit::none) return;

  if (!options.hints.empty()) workflow::replace_file(options.hints, text.hints());
  const auto fatal = analysis.earliest_fatal_way();
  object.set("earliest_fatal", fatal.empty() ? Json() : Json(text.moves_along(fatal)));
  object.set("bottlenecks", states_json(text, analysis.bottlenecks(), SIZE_MAX));
  const auto farthest = [&](const std::vector<std::uint32_t>& states, std::optional<int> moves,
                            std::uint64_t count) {
    return Json::object(
        {{"moves", moves}, {"count", count}, {"examples", states_json(text, states, 3)}});
  };
  const std::uint64_t deepest = map.per_depth().back();
  std::vector<std::uint32_t> last;
  while (last.size() < std::min<std::uint64_t>(3, deepest))
    last.push_back(map.size() - 1 - last.size());
  object.set("farthest_from_start", farthest(last, map.depth(last[0]), deepest));
  if (const auto hardest = analysis.hardest_states(); !hardest.empty()) {
    object.set("farthest_from_goal",
               farthest(hardest, analysis.distance(hardest[0]), hardest.size()));
  }
  const auto components = analysis.components();
  object.set("components",
             Json::object({{"count", components.count}, {"largest", components.largest}}));
  const int moves = options.within.value_or(2 * analysis.distance(0).value_or(0));
  object.set("random_play",
             Json::object({{"moves", moves}, {"win", analysis.random_win_chance(moves)}}));
}

/// Returns the limit that left some of the figures out.
Limit add_graph(Json& object, const detail::Space& space, detail::Context& context,
                const Position& start, const ExploreOptions& options) {
  const detail::StateMap map(space, context, options.whole);
  add_census(object, census_of(map));
  // When time is up, only a small part is worth the wait for its analysis.
  const bool hurried = map.stopped_by() == Limit::time || map.stopped_by() == Limit::interrupt;
  if (hurried && map.edge_count() > 5'000'000) return map.stopped_by();
  try {
    add_analysis(object, detail::Analysis(map, context), start, options);
  } catch (const detail::Stopped& stop) {
    return stop.limit;
  }
  return map.stopped_by();
}

ExitCode run_explore(const ExploreOptions& options, Environment& environment) {
  if (options.counts && (options.exports() || options.list > 0 || options.within)) {
    throw UsageError("--counts keeps no edges, so it can neither list nor export");
  }
  if (!options.counts && (!options.limits.disk.folder.empty() || environment.cluster != nullptr)) {
    throw UsageError("only explore --counts can use a disk or a cluster");
  }
  const auto loaded = load_level(options.level, options.reading, environment);
  if (!loaded) return ExitCode::bad_input;
  const std::unique_ptr<Position> start = loaded->level.start();
  require_fewest_moves(*loaded, "explore");

  ProgressDisplay display(environment.console, 1);
  Options limits = completed(options.limits, options.reading, environment);
  limits.disk.identity = disk_identity(*loaded, *start);
  limits.on_progress = [&](const Progress& progress) { display.show(0, loaded->name, &progress); };
  detail::Context context(limits, nullptr, environment.cluster);
  const auto space = detail::Space::of(*start, context);
  Json object = level_json(*loaded);
  Limit limit = Limit::none;
  if (options.counts) {
    const detail::Census census = take_census(*space, context, options.whole);
    add_census(object, census);
    limit = census.stopped_by;
  } else {
    limit = add_graph(object, *space, context, *start, options);
  }
  object.set("complete", limit == Limit::none);
  if (limit != Limit::none) object.set("stopped_by", name_of(limit));
  Statistics statistics = context.statistics();
  if (environment.cluster != nullptr) statistics = environment.cluster->finish(limit, statistics);
  object.set("stats", workflow::statistics_json(statistics));

  if (options.reading.json) {
    environment.console.json(object);
  } else {
    print_heading(environment.console, *loaded);
    print_exploration(environment.console, object);
  }
  if (limit == Limit::none) return ExitCode::success;
  if (options.exports())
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
