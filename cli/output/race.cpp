#include "output/race.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formats/result_json.hpp"

namespace parproof::cli {
namespace {

using workflow::Json;

std::optional<double> mean_change(const ExactOdds& from, const ExactOdds& to) {
  return from.mean && to.mean ? std::optional(*to.mean - *from.mean) : std::nullopt;
}

void print_lengths(Console& console, const ExactOdds& odds) {
  constexpr std::size_t most_rows = 20;
  constexpr double widest = 40;
  const std::vector<double>& chances = odds.distribution;
  const auto first = static_cast<std::size_t>(
      std::ranges::find_if(chances, [](double chance) { return chance > 0; }) - chances.begin());
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  if (total == 0) return;
  std::size_t end = first;
  for (double shown = 0; end < chances.size() && shown < 0.99 * total;) shown += chances[end++];
  const std::size_t span = (end - first + most_rows - 1) / most_rows;
  std::vector<double> rows((end - first + span - 1) / span);
  double longer = 1 - odds.endless;
  end = std::min(chances.size(), first + (rows.size() * span));
  for (std::size_t turns = first; turns < end; ++turns) {
    rows[(turns - first) / span] += chances[turns];
    longer -= chances[turns];
  }
  console.line();
  console.line(fmt::format("  {:>15}  {:>6}", "turns", "games"), Style::bold);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::size_t low = first + (row * span);
    console.line(
        fmt::format("  {:>15}  {:5.1f}% {}",
                    span == 1 ? std::to_string(low) : fmt::format("{}-{}", low, low + span - 1),
                    100 * rows[row],
                    std::string(std::lround(widest * rows[row] / std::ranges::max(rows)), '#')));
  }
  console.line(fmt::format("  {:>15}  {:5.1f}%", "more", 100 * std::max(0.0, longer)));
}

void print_figures(Console& console, const ExactOdds& odds) {
  const auto row = [&](std::string_view name, const std::string& text) {
    console.line(fmt::format("  {:<10}{}", name, text));
  };
  if (!odds.fewest) {
    console.line("  This game can never end.", Style::bad);
    return;
  }
  if (odds.mean) {
    row("mean", fmt::format("{:.12g} turns", *odds.mean));
    row("variance", fmt::format("{:.12g}", *odds.variance));
  } else {
    console.line(fmt::format("  The mean is infinite: {:.6g}% of games reach a position from which "
                             "nobody can finish.",
                             100 * odds.endless),
                 Style::bad);
  }
  row("median", odds.median           ? std::to_string(*odds.median)
                : odds.endless > 0.49 ? "none"
                                      : "too long to find");
  if (odds.mode) row("mode", std::to_string(*odds.mode));
  row("fewest", fmt::format("{}, with probability {:.6g}", *odds.fewest, odds.p_fewest));
  for (std::size_t player = 0; odds.win.size() > 1 && player < odds.win.size(); ++player) {
    row(fmt::format("player {}", player + 1),
        fmt::format("wins {:.6f}%{}", 100 * odds.win[player],
                    player + 1 == odds.win.size() ? " (the computer)" : ""));
  }
  print_lengths(console, odds);
}

void print_places(Console& console, const RaceAnswers& answers) {
  console.line();
  if (answers.places_alone) console.line("  For the first player, alone:");
  console.line(fmt::format("  {:>6}  {:>12}  {:>12}", "square", "visits", "turns to go"),
               Style::bold);
  for (const auto& [place, visits, turns] : answers.exact->places) {
    console.line(fmt::format("  {:>6}  {:>12.6f}  {:>12}", place.number, visits,
                             turns         ? fmt::format("{:.4f}", *turns)
                             : visits == 0 ? "-"
                                           : "infinite"));
  }
}

void print_removals(Console& console, const RaceAnswers& answers) {
  const ExactOdds& whole = *answers.exact;
  console.line();
  console.line(fmt::format("  {:<18}{:>12}{:>11}{:>18}{:>9}", "without", "mean", "change",
                           "last player wins", "change"),
               Style::bold);
  for (const auto& [feature, odds] : *answers.removals) {
    const std::optional<double> change = mean_change(whole, odds);
    console.line(fmt::format("  {:<18}{:>12}{:>11}{:>17.3f}%{:>+9.3f}", feature,
                             odds.mean ? fmt::format("{:.4f}", *odds.mean) : "infinite",
                             change ? fmt::format("{:+.4f}", *change) : "-", 100 * odds.win.back(),
                             100 * (odds.win.back() - whole.win.back())));
  }
}

void print_tuning(Console& console, const RaceAnswers& answers) {
  const Tuning& tuning = *answers.tuning;
  console.line();
  if (tuning.setting) {
    console.line(fmt::format("  tuned: the computer first reaches {:g}% of wins at {} = {:.7f}",
                             100 * *answers.asked.win_rate, answers.asked.tune, *tuning.setting),
                 Style::good);
  } else {
    console.line(
        fmt::format("  {0:g}% is out of reach of {1}: the best is {2:.4f}%, at {1} = {3:.4f}",
                    100 * *answers.asked.win_rate, answers.asked.tune, 100 * tuning.best_rate,
                    tuning.best_setting),
        Style::bad);
  }
}

void print_sample(Console& console, const RaceSample& sample) {
  console.line();
  console.line(fmt::format("  {} simulated games, with 95% intervals", sample.games), Style::bold);
  if (const auto& mean = sample.mean) {
    console.line(fmt::format("  mean      {:.3f} turns ({:.3f} to {:.3f})", mean->value, mean->low,
                             mean->high));
  }
  if (sample.unfinished != 0) {
    console.line(
        fmt::format("  {} had not ended after {} turns", sample.unfinished, RaceSample::patience),
        Style::warning);
  }
  for (std::size_t player = 0; sample.win.size() > 1 && player < sample.win.size(); ++player) {
    const auto [value, low, high] = sample.win[player];
    console.line(fmt::format("  player {}  wins {:.2f}% ({:.2f} to {:.2f})", player + 1,
                             100 * value, 100 * low, 100 * high));
  }
}

void add_figures(Json& object, const ExactOdds& odds) {
  object.set("mean", odds.mean);
  object.set("variance", odds.variance);
  object.set("median", odds.median);
  object.set("mode", odds.mode);
  object.set("fewest", odds.fewest);
  object.set("p_fewest", odds.p_fewest);
  object.set("win", odds.win);
  object.set("can_trap", odds.can_trap);
  object.set("p_endless", odds.endless);
  object.set("states", odds.states);
  object.set("residual", odds.residual);
  object.set("distribution", odds.distribution);
  if (odds.cut_short) object.set("distribution_cut_short", true);
}

Json sample_json(const RaceSample& sample) {
  Json object = Json::object({{"games", sample.games}, {"unfinished", sample.unfinished}});
  if (sample.mean) {
    workflow::add_estimate(object, "mean", "mean_interval", *sample.mean);
  } else {
    object.set("mean", {});
  }
  std::vector<double> wins;
  Json intervals = Json::array();
  for (const auto& [value, low, high] : sample.win) {
    wins.push_back(value);
    intervals.add(std::vector{low, high});
  }
  object.set("win", wins);
  object.set("win_intervals", std::move(intervals));
  return object;
}

}  // namespace

void print_race(Console& console, const RaceAnswers& answers) {
  if (answers.exact) print_figures(console, *answers.exact);
  if (answers.exact && answers.asked.places) print_places(console, answers);
  if (answers.removals) print_removals(console, answers);
  if (answers.tuning) print_tuning(console, answers);
  if (answers.sample) print_sample(console, *answers.sample);
}

void add_race(Json& object, const RaceAnswers& answers) {
  if (answers.exact) add_figures(object, *answers.exact);
  if (answers.exact && answers.asked.places) {
    Json squares = Json::array();
    for (const auto& [place, visits, turns] : answers.exact->places) {
      squares.add(
          Json::object({{"square", place.number}, {"visits", visits}, {"turns_to_go", turns}}));
    }
    object.set("squares", std::move(squares));
  }
  if (answers.removals) {
    Json jumps = Json::array();
    for (const auto& [feature, odds] : *answers.removals) {
      jumps.add(Json::object({{"without", feature},
                              {"mean", odds.mean},
                              {"mean_change", mean_change(*answers.exact, odds)},
                              {"win", odds.win},
                              {"win_change", odds.win.back() - answers.exact->win.back()}}));
    }
    object.set("jumps", std::move(jumps));
  }
  if (const auto& tuning = answers.tuning) {
    object.set("tuned", tuning->setting);
    if (!tuning->setting) {
      object.set("best_win_rate", tuning->best_rate);
      object.set("best_setting", tuning->best_setting);
    }
  }
  if (answers.sample) object.set("simulation", sample_json(*answers.sample));
}

}  // namespace parproof::cli
