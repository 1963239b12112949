#include "notation.hpp"

#include <fmt/format.h>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::snakes {
namespace {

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

Turn parse_turn(std::string_view text) {
  const std::size_t plus = text.find('+');
  if (plus == std::string_view::npos) return {parse_roll(text)};
  return {parse_roll(text.substr(0, plus)), parse_roll(text.substr(plus + 1))};
}

std::string turn_text(const Turn& turn) {
  return roll_text(turn.first) + (turn.second.face != 0 ? "+" + roll_text(turn.second) : "");
}

Turn play_turn(const Rules& rules, Tokens& tokens, Turn turn) {
  if (rules.over(tokens)) throw IllegalMove("the game is over");
  Tokens after = tokens;
  const Six extra = turn.first.face == faces ? rules.six : Six::none;
  if (extra == Six::sum && turn.first.rest != 0) {
    throw IllegalMove("the square six ahead is passed over, so no snake misses there");
  }
  const bool again =
      extra == Six::sum || (play_roll(rules, after, 0, turn.first) && extra == Six::move);
  if (again != (turn.second.face != 0)) {
    throw IllegalMove(again ? "a 6 earns an extra roll; write both, as in 6+3"
                            : "this roll earns no extra one");
  }
  if (again) play_roll(rules, after, extra == Six::sum ? faces : 0, turn.second);
  rules.end_turn(after);
  tokens = after;
  return turn;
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
