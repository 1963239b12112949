#pragma once

#include <limits>
#include <memory>

#include "rules.hpp"

namespace parproof::snakes {

struct Roll {
  /// 0 for a roll that was not made.
  int face = 0;
  /// The head on which the computer's token came to rest because the snake missed, or 0.
  int rest = 0;
};

/// A position that sixes lead to within one turn, where each of them rolls again.
struct Stopover {
  Tokens tokens{};
  /// The last roll of a shortest way here, and the stopover from which it was made.
  Roll roll{};
  std::size_t before = 0;
  /// How often the turn is expected to roll from here. Sixes may lead round in a circle.
  double visits = 0;
};

/// The first is the turn's start.
std::vector<Stopover> stopovers_from(const Rules& rules, const Tokens& tokens);

struct Turn {
  Roll first{};
  Roll second{};
  double chance = 0;
  /// Where every 6 rolls again, `first` is the last roll, and is made from this stopover.
  std::shared_ptr<const std::vector<Stopover>> stopovers{};
  std::size_t stopover = 0;

  [[nodiscard]] std::vector<Roll> rolls() const;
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

/// One turn stands for all that end with the same roll from the same stopover.
void for_each_uncapped_turn(const Rules& rules, const Tokens& tokens, const auto& finish) {
  Turn turn{.stopovers =
                std::make_shared<const std::vector<Stopover>>(stopovers_from(rules, tokens))};
  for (const Stopover& from : *turn.stopovers) {
    for (int face = 1; face <= faces; ++face) {
      const double chance = rules.chance_of(tokens.player, face);
      if (chance == 0) continue;
      for_each_advance(
          rules, from.tokens, face, [&](const Tokens& after, bool goes_on, int rest, double share) {
            if (face == faces && goes_on) return;
            turn.first = {face, rest};
            // Four hundred sixes are too unlikely for a double, but can happen.
            turn.chance =
                std::max(from.visits * chance * share, std::numeric_limits<double>::min());
            finish(turn, after);
          });
    }
    ++turn.stopover;
  }
}

/// Calls `emit(turn, next)` for every way in which the turn can go.
void for_each_turn(const Rules& rules, const Tokens& tokens, const auto& emit) {
  const auto finish = [&](const Turn& turn, Tokens after) {
    rules.end_turn(after);
    emit(turn, after);
  };
  if (rules.six == Six::again) return for_each_uncapped_turn(rules, tokens, finish);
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
