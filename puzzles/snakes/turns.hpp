#pragma once

#include "rules.hpp"

namespace parproof::snakes {

struct Roll {
  /// 0 for a roll that was not made.
  int face = 0;
  /// The head on which the computer's token came to rest because the snake missed, or 0.
  int rest = 0;
};

struct Turn {
  Roll first{};
  Roll second{};
  double chance = 0;
};

/// Calls `emit(after, goes_on, rest, chance)` for each snake that can be the one to miss in an
/// advance, and for none missing.
void for_each_advance(const Rules& rules, const Tokens& tokens, int steps, const auto& emit) {
  double all_bite = 1;
  for (int bites = 0;; ++bites) {
    Tokens after = tokens;
    int rest = 0;
    int met = 0;
    const bool goes_on = rules.advance(after, steps, [&](int head) {
      if (met++ == bites) rest = head;
      return rest != 0;
    });
    emit(after, goes_on, rest, rest != 0 ? all_bite * rules.escape : all_bite);
    if (rest == 0 || rules.escape == 1) return;
    all_bite *= 1 - rules.escape;
  }
}

/// Calls `emit(turn, next)` for every way in which the turn can go.
void for_each_turn(const Rules& rules, const Tokens& tokens, const auto& emit) {
  const auto finish = [&](const Turn& turn, Tokens after) {
    rules.end_turn(after);
    emit(turn, after);
  };
  const auto roll_again = [&](const Tokens& from, Roll first, int carried, double so_far) {
    for (int face = 1; face <= faces; ++face) {
      const double chance = rules.chance_of(tokens.player, face);
      if (chance == 0) continue;
      for_each_advance(rules, from, carried + face,
                       [&](const Tokens& after, bool /*goes_on*/, int rest, double share) {
                         finish({first, {face, rest}, so_far * chance * share}, after);
                       });
    }
  };
  for (int face = 1; face <= faces; ++face) {
    const double chance = rules.chance_of(tokens.player, face);
    if (chance == 0) continue;
    if (face == faces && rules.six == Six::sum) {
      roll_again(tokens, {face}, faces, chance);
      continue;
    }
    for_each_advance(rules, tokens, face,
                     [&](const Tokens& after, bool goes_on, int rest, double share) {
                       if (face == faces && rules.six == Six::move && goes_on) {
                         roll_again(after, {face, rest}, 0, chance * share);
                       } else {
                         finish({{face, rest}, {}, chance * share}, after);
                       }
                     });
  }
}

}  // namespace parproof::snakes
