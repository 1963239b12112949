#include "commands/race_odds.hpp"

#include <fmt/format.h>

#include "chance/chain.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/progress.hpp"
#include "output/race.hpp"
#include "parproof/detail/quantities.hpp"

namespace parproof::cli {
namespace {

/// Keeps what was found before a limit, which it throws as `Stopped`.
void answer_exactly(const Race& race, const RaceQuestions& questions, detail::Context& context,
                    RaceAnswers& answers) {
  using detail::Detail;
  answers.odds = exact_odds(race, context, Detail::full);
  if (questions.jumps) {
    answers.removals.emplace();
    for (const std::string& feature : race.features()) {
      const auto rest = race.without(answers.removals->size());
      answers.removals->push_back({feature, exact_odds(*rest, context, Detail::mean_and_wins)});
    }
  }
  if (questions.tune.empty()) return;
  const auto rate_at = [&](double value) {
    return exact_odds(*race.tuned(questions.tune, value), context, Detail::mean_and_wins)
        .win.back();
  };
  answers.tuning = detail::tune(rate_at, *questions.win_rate);
}

std::string why_stopped(Limit limit, const Race& race, detail::Context& context) {
  if (limit != Limit::memory) return fmt::format("stopped early ({})", name_of(limit));
  const double bytes = detail::Chain::bytes_for(race.players_meet() ? race : *race.alone(0));
  const std::size_t allowed = context.memory().limit();
  return fmt::format(
      "the exact odds need {}more than the memory limit of {}; use --simulate N for an estimate",
      bytes > static_cast<double>(allowed) ? fmt::format("about {:.3g} GiB, ", bytes / 0x1p30) : "",
      detail::format_bytes(allowed));
}

void check_questions(const Race& race, const RaceQuestions& questions) {
  if (questions.tune.empty() == questions.win_rate.has_value())
    throw UsageError("--tune and --win-rate go together");
  if (questions.tune.empty()) return;
  if (race.tuned(questions.tune, 0)->players() == 1)
    throw UsageError("--tune needs two players or more; try --set players=2");
}

}  // namespace

void declare_race_questions(Syntax& syntax, RaceQuestions& questions) {
  syntax.flag("--squares", "Each square's expected visits and turns to go", questions.squares);
  syntax.flag("--jumps", "The length and the win rate without each jump", questions.jumps);
  syntax.option("--tune", "SETTING", "Find the least p, q or pq that gives --win-rate",
                questions.tune);
  syntax.option("--win-rate", "SHARE", "The share of games that the computer should win, as in 0.8",
                [&](const std::string& text) { questions.win_rate = parse_real(text, 0, 1); });
}

ExitCode run_race_odds(const workflow::LoadedLevel& loaded, const RaceQuestions& questions,
                       Options limits, bool json, Console& console) {
  const Race& race = *loaded.level.race;
  check_questions(race, questions);
  RaceAnswers answers{.with_places = questions.squares,
                      .places_alone = race.players() > 1 && !race.players_meet(),
                      .tuned_setting = questions.tune,
                      .wanted_rate = questions.win_rate.value_or(0)};
  ProgressDisplay display(console, 1);
  limits.on_progress = [&](const Progress& progress) { display.show(0, loaded.name, &progress); };
  detail::Context context(std::move(limits));
  Limit stopped_by = Limit::none;
  try {
    answer_exactly(race, questions, context, answers);
  } catch (const detail::Stopped& stop) {
    stopped_by = stop.limit;
  }
  if (questions.games != 0) {
    answers.sample = sample_race(race, context, questions.games);
    const bool stands_in = stopped_by == Limit::memory && !questions.squares && !questions.jumps &&
                           questions.tune.empty();
    if (stopped_by == Limit::none || stands_in) stopped_by = answers.sample->stopped_by;
  }
  const bool estimated = answers.sample && answers.sample->games != 0;

  if (json) {
    workflow::Json object = level_json(loaded);
    object.set("status", answers.odds ? (answers.odds->fewest ? "exact" : "unsolvable")
                                      : (estimated ? "estimate" : "unknown"));
    add_race(object, answers);
    if (stopped_by != Limit::none) object.set("stopped_by", name_of(stopped_by));
    object.set("stats", workflow::statistics_json(context.statistics()));
    console.json(object);
  } else {
    print_heading(console, loaded);
    if (!answers.odds && estimated) console.line("  The exact odds do not fit the limits.");
    print_race(console, answers);
  }
  if (stopped_by != Limit::none)
    console.complain(loaded.name, why_stopped(stopped_by, race, context));
  if ((answers.odds && !answers.odds->fewest) || (answers.tuning && !answers.tuning->setting))
    return ExitCode::negative;
  return stopped_by == Limit::none ? ExitCode::success : ExitCode::limit;
}

}  // namespace parproof::cli
