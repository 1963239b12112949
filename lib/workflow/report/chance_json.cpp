#include "report/chance_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/chance/exact_odds.hpp"
#include "analysis/chance/expectations.hpp"

namespace parproof::workflow {
namespace {

Picture heat_map(const Race& race, const ExactOdds& odds) {
  Picture picture = race.board();
  picture.caption = "Darker squares are visited more; the lower figure is the expected visits.";
  if (race.players() > 1 && !race.players_meet()) picture.caption += " For one player alone.";
  double most = 1e-300;
  for (const PlaceOdds& each : odds.places) {
    if (each.place.tile >= 0) most = std::max(most, each.visits);
  }
  for (const PlaceOdds& each : odds.places) {
    if (each.place.tile < 0 || each.visits == 0) continue;
    const auto shade = [&](double light, double dark) {
      return static_cast<std::uint8_t>(std::lerp(light, dark, std::sqrt(each.visits / most)));
    };
    Tile& tile = picture.tiles[each.place.tile];
    tile.ground = Colour{shade(247, 8), shade(251, 69), shade(255, 148)};
    tile.label += fmt::format("\n{:.2f}", each.visits);
  }
  return picture;
}

std::string summary_of(const ExactOdds& odds) {
  std::string text = odds.mean ? fmt::format("A game takes {:.2f} turns on average.", *odds.mean)
                               : fmt::format("{:.3g}% of games never end.", 100 * odds.endless);
  if (odds.median) text += fmt::format(" Half of all games end within {}.", *odds.median);
  for (std::size_t player = 0; odds.win.size() > 1 && player < odds.win.size(); ++player)
    text += fmt::format(" Player {} wins {:.1f}%.", player + 1, 100 * odds.win[player]);
  return text;
}

}  // namespace

Json chance_json(const Race& race, const Options& limits, PictureSet& pictures) {
  constexpr std::size_t most_bars = 2000;
  try {
    detail::Context context(limits);
    const ExactOdds odds = exact_odds(race, context, detail::Detail::full);
    // The far tail would squeeze the rest of the chart.
    std::vector<double> bars;
    double shown = 0;
    for (const double chance : odds.distribution) {
      if (shown > 0.995 * (1 - odds.endless) || bars.size() == most_bars) break;
      shown += bars.emplace_back(chance);
    }
    return Json::object({{"frame", pictures.frame(heat_map(race, odds))},
                         {"distribution", bars},
                         {"summary", summary_of(odds)}});
  } catch (const detail::Stopped&) {
    return {};
  } catch (const detail::Imprecise&) {
    return {};
  }
}

}  // namespace parproof::workflow
