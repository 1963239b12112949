#include <fmt/format.h>

#include "commands/commands.hpp"
#include "commands/race_odds.hpp"
#include "formats/odds_json.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/playtest.hpp"
#include "output/progress.hpp"

namespace parproof::cli {
namespace {

struct OddsOptions {
  std::string level;
  ReadOptions reading;
  SearchOptions search;
  PlaytestPlan plan;
  std::vector<PlayerPolicy> policies;
  RaceQuestions race;
};

PlayerPolicy parse_policy(const std::string& name) {
  std::vector<std::string_view> names;
  for (const PlayerPolicy policy : PlaytestPlan{}.policies) {
    if (same_word(name_of(policy), name)) return policy;
    names.push_back(name_of(policy));
  }
  throw UsageError(unknown_word("policy", name, names));
}

void declare_odds(Syntax& syntax, OddsOptions& options) {
  syntax.argument("LEVEL", "A level; FILE#3 for one of many; - for standard input", options.level);
  declare_reading(syntax, options.reading);
  declare_limits(syntax, options.search.search);
  syntax.option("--simulate", "N",
                "Games to play (default: 1000 with each policy, or none where the odds are exact)",
                [&](const std::string& text) {
                  options.race.games = options.plan.games = parse_sample_count(text);
                });
  declare_race_questions(syntax, options.race);
  syntax.idle({"--rules", "--allow-rules", "--rules-timeout"});
  syntax.repeated_option(
      "--policy", "NAME", "random, greedy or look-ahead (default: all three)",
      [&](const std::string& name) { options.policies.push_back(parse_policy(name)); });
}

Playtest simulate(const workflow::LoadedLevel& loaded, const OddsOptions& options,
                  Environment& environment) {
  ProgressDisplay display(environment.console, 1);
  Options search = solver_options(options.search, options.reading, environment).search;
  search.on_progress = [&](const Progress& progress) { display.show(0, loaded.name, &progress); };
  PlaytestPlan plan = options.plan;
  if (!options.policies.empty()) plan.policies = options.policies;
  return playtest(*loaded.level.start(), plan, search);
}

ExitCode run_odds(const OddsOptions& options, Environment& environment) {
  const auto loaded = load_level(options.level, options.reading, environment);
  if (!loaded) return ExitCode::bad_input;
  const RaceQuestions& race = options.race;
  if (loaded->level.race) {
    if (!options.policies.empty()) throw UsageError("this game has no choices, so no --policy");
    return run_race_odds(*loaded, race,
                         solver_options(options.search, options.reading, environment).search,
                         options.reading.json, environment.console);
  }
  if (race.places || race.removals || race.win_rate || !race.tune.empty())
    throw UsageError("--squares, --jumps and --tune need a game in which chance makes every move");
  const Playtest games = simulate(*loaded, options, environment);
  Console& console = environment.console;
  if (options.reading.json) {
    workflow::Json object = level_json(*loaded);
    object.set("status", name_of(games.games != 0 ? Status::estimate : Status::unknown));
    add_playtest(object, games);
    console.json(object);
  } else {
    console.write(loaded->name, Style::bold);
    console.line(fmt::format("  {}: {}", loaded->adapter->info().name, loaded->level.rules));
    print_playtest(console, games);
  }
  return games.games != 0 ? ExitCode::success : ExitCode::limit;
}

}  // namespace

Command odds_command() {
  return with_options({"odds",
                       "Give the odds of a game of chance",
                       {"odds examples/snakes/meadow.snakes --squares",
                        "odds examples/snakes/pit.snakes --set rules=duel --tune q --win-rate 0.8",
                        "odds examples/match3/lucky_dip.match3",
                        "odds examples/match3/lucky_dip.match3 --policy greedy --simulate 20000"}},
                      declare_odds, run_odds);
}

}  // namespace parproof::cli
