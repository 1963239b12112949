#include "output/playtest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "formats/odds_json.hpp"
#include "output/verdict.hpp"

namespace parproof::cli {

void print_playtest(Console& console, const Playtest& playtest) {
  if (playtest.games == 0) {
    console.line("  unknown: no game was finished" + stop_text(playtest.stopped_by),
                 Style::warning);
    return;
  }
  console.line(fmt::format("  estimate: {} for each policy, with 95% intervals{}",
                           counted(static_cast<long long>(playtest.games), "game"),
                           stop_text(playtest.stopped_by)),
               Style::good);
  const auto row = [&](std::string_view title,
                       const std::function<std::string(const PolicyOdds&)>& cell,
                       Style style = Style::plain) {
    std::string text = fmt::format("{:<17}", title);
    for (const PolicyOdds& odds : playtest.policies) text += fmt::format(" {:<29}", cell(odds));
    console.line(fmt::format("  {}", trim(text)), style);
  };
  const auto heading = [&](std::string_view title) {
    console.line();
    row(
        title, [](const PolicyOdds& odds) { return std::string(name_of(odds.policy)); },
        Style::bold);
  };
  heading("score");
  row("mean", [](const PolicyOdds& odds) { return points_text(odds.mean_score, 1); });
  for (const int percent : workflow::usual_percents) {
    row(fmt::format("{}th percentile", percent),
        [&](const PolicyOdds& odds) { return points_text(odds.percentile(percent), 0); });
  }
  const std::size_t horizon = playtest.policies.front().solved_within.size();
  if (horizon > 1) heading("target within");
  for (std::size_t moves = 1; moves < horizon; ++moves) {
    row(counted(static_cast<long long>(moves), "move"),
        [&](const PolicyOdds& odds) { return chance_text(odds.chance_within(moves)); });
    const auto is_done = [&](const PolicyOdds& odds) {
      return odds.solved_within[moves] == playtest.games;
    };
    if (std::ranges::all_of(playtest.policies, is_done)) break;
  }
}

}  // namespace parproof::cli
