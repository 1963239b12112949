#include "notation.hpp"

#include <fmt/format.h>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::snakes {
namespace {

constexpr std::size_t most_rolls = 1'000'000;

Roll parse_roll(std::string_view text) {
  const std::size_t at = text.find('@');
  const int face = parse_integer(trim(text.substr(0, at))).value_or(0);
  const int rest =
      at == std::string_view::npos ? 0 : parse_integer(trim(text.substr(at + 1))).value_or(-1);
  if (face < 1 || face > faces || rest < 0) {
    throw UnreadableMove("a turn is a roll from 1 to 6, or a 6 and its extra roll as in 6+3");
  }
  return {face, rest};
}

std::string roll_text(Roll roll) {
  return roll.rest == 0 ? std::to_string(roll.face) : fmt::format("{}@{}", roll.face, roll.rest);
}

bool play_roll(const Rules& rules, Tokens& tokens, int carried, Roll& roll) {
  if (rules.chance_of(tokens.player, roll.face) == 0) {
    throw IllegalMove(fmt::format("with p=1 the computer never rolls a {}", roll.face));
  }
  int rest = 0;
  const bool goes_on = rules.advance(tokens, carried + roll.face, [&](int head) {
    if (head == roll.rest || rules.escape == 1) rest = head;
    return rest != 0;
  });
  if (roll.rest != 0 && roll.rest != rest) {
    throw IllegalMove(fmt::format("no snake on {} can miss the computer here", roll.rest));
  }
  roll.rest = rest;
  return goes_on;
}

}  // namespace

std::vector<Roll> parse_turn(std::string_view text) {
  std::vector<Roll> rolls;
  for (const std::string_view part : split_at(text, '+')) {
    const std::size_t times = part.find_first_of("xX");
    const int count = times == std::string_view::npos
                          ? 1
                          : parse_integer(trim(part.substr(times + 1))).value_or(0);
    const Roll roll = parse_roll(count < 1 ? "" : part.substr(0, times));
    if (rolls.size() + count > most_rolls) throw IllegalMove("this turn has too many rolls");
    rolls.insert(rolls.end(), count, roll);
  }
  return rolls;
}

std::string turn_text(std::span<const Roll> rolls) {
  std::string text;
  while (!rolls.empty()) {
    const auto differs = [&](Roll roll) {
      return roll.face != rolls[0].face || roll.rest != rolls[0].rest;
    };
    const std::size_t run = std::ranges::find_if(rolls, differs) - rolls.begin();
    text +=
        (text.empty() ? "" : "+") + roll_text(rolls[0]) + (run > 3 ? fmt::format("x{}", run) : "");
    rolls = rolls.subspan(run > 3 ? run : 1);
  }
  return text;
}

std::vector<Roll> play_turn(const Rules& rules, Tokens& tokens, std::vector<Roll> rolls) {
  if (rules.over(tokens)) throw IllegalMove("the game is over");
  Tokens after = tokens;
  int carried = 0;
  for (Roll& roll : rolls) {
    const bool may_earn = roll.face == faces && (&roll == rolls.data() || rules.six == Six::again);
    const Six extra = may_earn ? rules.six : Six::none;
    if (extra == Six::sum && roll.rest != 0) {
      throw IllegalMove("the square six ahead is passed over, so no snake misses there");
    }
    const bool again =
        extra == Six::sum || (play_roll(rules, after, carried, roll) && extra != Six::none);
    if (again == (&roll == &rolls.back())) {
      throw IllegalMove(again ? "a 6 earns an extra roll; write both, as in 6+3"
                              : "this roll earns no extra one");
    }
    carried = extra == Six::sum ? faces : 0;
  }
  rules.end_turn(after);
  tokens = after;
  return rolls;
}

std::string describe_turn(const Rules& rules, const Tokens& before, const Tokens& after) {
  const int mover = before.player;
  std::string text = before.squares[mover] == after.squares[mover]
                         ? fmt::format("player {} stays on {}", mover + 1, after.squares[mover])
                         : fmt::format("player {} goes from {} to {}", mover + 1,
                                       before.squares[mover], after.squares[mover]);
  for (int other = 0; other < rules.players; ++other) {
    if (other == mover || before.squares[other] == after.squares[other]) continue;
    text += fmt::format(", player {} is pushed to {}", other + 1, after.squares[other]);
  }
  return text;
}

std::string squares_text(const Rules& rules, const Tokens& tokens) {
  std::string text;
  for (int player = 0; player < rules.players; ++player)
    text += (player == 0 ? "" : " ") + std::to_string(tokens.squares[player]);
  return text;
}

}  // namespace parproof::snakes
