#pragma once

#include "common_options.hpp"

// The part of `odds` for games in which chance makes every move.

namespace parproof::cli {

struct RaceQuestions {
  bool squares = false;
  bool jumps = false;
  std::string tune;
  std::optional<double> win_rate;
  /// 0 for no simulation.
  std::uint64_t games = 0;
};

void declare_race_questions(Syntax& syntax, RaceQuestions& questions);

ExitCode run_race_odds(const workflow::LoadedLevel& loaded, const RaceQuestions& questions,
                       Options limits, bool json, Console& console);

}  // namespace parproof::cli
