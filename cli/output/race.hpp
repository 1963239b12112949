#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chance/exact_odds.hpp"
#include "chance/race_sample.hpp"
#include "chance/tuning.hpp"
#include "output/console.hpp"

namespace parproof::cli {

/// All that `odds` found out about a race. What was not asked for, or not reached, is unset.
struct RaceAnswers {
  struct Removal {
    std::string feature;
    detail::ExactOdds odds;
  };

  std::optional<detail::ExactOdds> odds{};
  bool with_places = false;
  /// Whether the places are those of one player, who meets no other.
  bool places_alone = false;
  std::optional<std::vector<Removal>> removals{};
  std::string tuned_setting{};
  double wanted_rate = 0;
  std::optional<detail::Tuning> tuning{};
  std::optional<detail::RaceSample> sample{};
};

void print_race(Console& console, const RaceAnswers& answers);
void add_race(workflow::Json& object, const RaceAnswers& answers);

}  // namespace parproof::cli
