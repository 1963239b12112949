#pragma once

#include <optional>
#include <string>
#include <vector>

#include "output/console.hpp"
#include "parproof/odds.hpp"

namespace parproof::cli {

struct RaceAnswers : RaceOdds {
  RaceQuestions asked;
  /// Whether the places are those of one player, who meets no other.
  bool places_alone = false;
};

void print_race(Console& console, const RaceAnswers& answers);
void add_race(workflow::Json& object, const RaceAnswers& answers);

}  // namespace parproof::cli
