#include "commands/race_odds.hpp"

#include <fmt/format.h>

#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/progress.hpp"
#include "output/race.hpp"
#include "parproof/detail/quantities.hpp"

namespace parproof::cli {
namespace {

std::string why_stopped(const RaceOdds& odds) {
  if (odds.stopped_by != Limit::memory)
    return fmt::format("stopped early ({})", name_of(odds.stopped_by));
  return fmt::format(
      "the exact odds need {}more than the memory limit of {}; use --simulate N for an estimate",
      odds.bytes_needed > static_cast<double>(odds.bytes_allowed)
          ? fmt::format("about {:.3g} GiB, ", odds.bytes_needed / 0x1p30)
          : "",
      detail::format_bytes(odds.bytes_allowed));
}

}  // namespace

void declare_race_questions(Syntax& syntax, RaceQuestions& questions) {
  syntax.flag("--squares", "Each square's expected visits and turns to go", questions.places);
  syntax.flag("--jumps", "The length and the win rate without each jump", questions.removals);
  syntax.option("--tune", "SETTING", "Find the least p, q or pq that gives --win-rate",
                questions.tune);
  syntax.option("--win-rate", "SHARE", "The share of games that the computer should win, as in 0.8",
                [&](const std::string& text) { questions.win_rate = parse_real(text, 0, 1); });
}

ExitCode run_race_odds(const workflow::LoadedLevel& loaded, const RaceQuestions& questions,
                       Options limits, bool json, Console& console) {
  const Race& race = *loaded.level.race;
  ProgressDisplay display(console, 1);
  limits.on_progress = [&](const Progress& progress) { display.show(0, loaded.name, &progress); };
  const RaceAnswers answers{race_odds(race, questions, limits), questions,
                            race.players() > 1 && !race.players_meet()};
  const Limit stopped_by = answers.stopped_by;
  const bool estimated = answers.sample && answers.sample->games != 0;

  if (json) {
    workflow::Json object = level_json(loaded);
    object.set("status", answers.exact ? (answers.exact->fewest ? "exact" : "unsolvable")
                                       : (estimated ? "estimate" : "unknown"));
    add_race(object, answers);
    if (stopped_by != Limit::none) object.set("stopped_by", name_of(stopped_by));
    object.set("stats", workflow::statistics_json(answers.statistics));
    console.json(object);
  } else {
    print_heading(console, loaded);
    if (!answers.exact && estimated) console.line("  The exact odds do not fit the limits.");
    print_race(console, answers);
  }
  if (stopped_by != Limit::none) console.complain(loaded.name, why_stopped(answers));
  if ((answers.exact && !answers.exact->fewest) || (answers.tuning && !answers.tuning->setting))
    return ExitCode::negative;
  return stopped_by == Limit::none ? ExitCode::success : ExitCode::limit;
}

}  // namespace parproof::cli
