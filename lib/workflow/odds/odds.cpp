#include "parproof/odds.hpp"

#include "analysis/chance/chain.hpp"
#include "analysis/chance/exact_odds.hpp"
#include "analysis/chance/playtest.hpp"
#include "analysis/chance/race_sample.hpp"
#include "analysis/chance/tuning.hpp"
#include "core/search_bounds.hpp"
#include "parproof/errors.hpp"

namespace parproof {
namespace {

/// Keeps what was found before a limit, which it throws as `Stopped`.
void answer_exactly(const Race& race, const RaceQuestions& questions, detail::Context& context,
                    RaceOdds& answers) {
  using detail::Detail;
  answers.exact = exact_odds(race, context, Detail::full);
  if (questions.removals) {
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

}  // namespace

RaceOdds race_odds(const Race& race, const RaceQuestions& questions, const Options& options) {
  if (questions.tune.empty() == questions.win_rate.has_value())
    throw UsageError("--tune and --win-rate go together");
  if (!questions.tune.empty() && race.tuned(questions.tune, 0)->players() == 1)
    throw UsageError("--tune needs two players or more; try --set players=2");
  detail::Context context(options);
  RaceOdds answers;
  answers.stopped_by =
      detail::limit_met_by([&] { answer_exactly(race, questions, context, answers); });
  if (questions.games != 0) {
    answers.sample = sample_race(race, context, questions.games);
    const bool stands_in = answers.stopped_by == Limit::memory && !questions.places &&
                           !questions.removals && questions.tune.empty();
    if (answers.stopped_by == Limit::none || stands_in)
      answers.stopped_by = answers.sample->stopped_by;
  }
  if (answers.stopped_by == Limit::memory) {
    answers.bytes_needed = detail::Chain::bytes_for(race.players_meet() ? race : *race.alone(0));
    answers.bytes_allowed = context.memory().limit();
  }
  answers.statistics = context.statistics();
  return answers;
}

Playtest playtest(const Position& start, const PlaytestPlan& plan, const Options& options) {
  detail::Context context(options);
  return detail::play_games(detail::Space(start, context), context, plan);
}

}  // namespace parproof
