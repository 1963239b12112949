#include "report/chance_json.hpp"

#include "analysis/chance/exact_odds.hpp"
#include "analysis/chance/expectations.hpp"

namespace parproof::workflow {
namespace {

Json traps_json(const Race& race, detail::Context& context) {
  const std::unique_ptr<Race> alone = race.alone(race.first_player());
  const std::vector<Race::Place> places = alone->places();
  Json traps = Json::array();
  for (const std::size_t index : detail::trapping_places(*alone, context))
    traps.add(std::vector{places[index].tile, places[index].number});
  return traps;
}

Json visits_json(const ExactOdds& odds) {
  Json visits = Json::array();
  for (const PlaceOdds& each : odds.places) {
    if (each.place.tile >= 0 && each.visits > 0)
      visits.add(std::vector<Json>{each.place.tile, each.visits});
  }
  return visits;
}

/// Without the far tail, which would squeeze the rest of the chart.
std::vector<double> common_lengths(const ExactOdds& odds) {
  constexpr std::size_t most_bars = 2000;
  std::vector<double> bars;
  double shown = 0;
  for (const double chance : odds.distribution) {
    if (shown > 0.995 * (1 - odds.endless) || bars.size() == most_bars) break;
    shown += bars.emplace_back(chance);
  }
  return bars;
}

}  // namespace

ChanceJson chance_json(const Race& race, const Options& limits) {
  ChanceJson json;
  json.chance.set("players", race.players());
  json.chance.set("players_meet", race.players_meet());
  json.chance.set("first_player", race.first_player() + 1);
  try {
    detail::Context context(limits);
    json.chance.set("traps", traps_json(race, context));
    const ExactOdds odds = exact_odds(race, context, detail::Detail::full);
    json.odds = Json::object({{"mean", odds.mean},
                              {"median", odds.median},
                              {"win", odds.win},
                              {"endless", odds.endless}});
    json.chance.set("visits", visits_json(odds));
    json.chance.set("distribution", common_lengths(odds));
  } catch (const detail::Stopped& stop) {
    json.odds.set("stopped_by", name_of(stop.limit));
  } catch (const detail::Imprecise&) {
    json.odds.set("stopped_by", "precision");
  }
  return json;
}

}  // namespace parproof::workflow
