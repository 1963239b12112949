#pragma once

#include "common_options.hpp"
#include "parproof/odds.hpp"

// The part of `odds` for games in which chance makes every move.

namespace parproof::cli {

void declare_race_questions(Syntax& syntax, RaceQuestions& questions);

ExitCode run_race_odds(const workflow::LoadedLevel& loaded, const RaceQuestions& questions,
                       Options limits, bool json, Console& console);

}  // namespace parproof::cli
