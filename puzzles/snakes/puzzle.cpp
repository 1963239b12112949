#include "puzzle.hpp"

#include <fmt/format.h>

#include "drawing.hpp"
#include "level_file.hpp"
#include "notation.hpp"

namespace parproof::snakes {

const LuckiestFinish& SnakesPuzzle::luckiest() const {
  std::call_once(bound_->made, [&] { bound_->table.emplace(design_); });
  return *bound_->table;
}

int SnakesPuzzle::lower_bound(const State& state) const {
  const LuckiestFinish& table = luckiest();
  return std::min(table.turns_left(state), table.longest());
}

std::string SnakesPuzzle::refutation(const State& state) const {
  if (luckiest().turns_left(state) != LuckiestFinish::never) return {};
  return fmt::format("no rolls bring a token to square {}", rules().last);
}

int SnakesPuzzle::sample(State& state, const Move& /*move*/, Random& random) const {
  const auto happens = [&](double chance) {
    return static_cast<double>(random.next() >> 11) * 0x1p-53 < chance;
  };
  const auto roll = [&] {
    const int face = random.between(1, faces);
    const bool may_turn = state.player == rules().computer() && face >= 2 && face <= 4;
    return may_turn && happens(rules().bias) ? faces : face;
  };
  const auto misses = [&](int /*head*/) { return happens(rules().escape); };
  const int first = roll();
  const Six extra = first == faces ? rules().six : Six::none;
  bool goes_on = rules().advance(state, first + (extra == Six::sum ? roll() : 0), misses);
  if (goes_on && extra == Six::move) rules().advance(state, roll(), misses);
  while (goes_on && extra == Six::again) {
    const int face = roll();
    goes_on = rules().advance(state, face, misses) && face == faces;
  }
  rules().end_turn(state);
  return 0;
}

Step SnakesPuzzle::play(State& state, std::string_view text) const {
  const State before = state;
  const std::vector<Roll> turn = play_turn(rules(), state, parse_turn(text));
  return {.move = turn_text(turn), .description = describe_turn(rules(), before, state)};
}

std::string SnakesPuzzle::move_text(const State& /*state*/, const Move& move) {
  return turn_text(move.rolls());
}

std::vector<std::string> SnakesPuzzle::twins_of(const State& state, std::string_view text) const {
  if (rules().six != Six::again) return {};
  const std::vector<Stopover> stopovers = stopovers_from(rules(), state);
  std::size_t ways = 0;
  for (const Stopover& from : stopovers) {
    for_each_advance(rules(), from.tokens, faces,
                     [&](const Tokens& /*after*/, bool goes_on, int /*rest*/, double /*share*/) {
                       ways += goes_on ? 1 : 0;
                     });
  }
  if (ways < stopovers.size()) return {};
  return {fmt::format("{}*{}", faces, turn_text(std::vector{parse_turn(text).back()}))};
}

std::string SnakesPuzzle::state_text(const State& state) const {
  if (rules().players == 1) return squares_text(rules(), state);
  return fmt::format("{}/{}", squares_text(rules(), state), state.player + 1);
}

std::string SnakesPuzzle::level_text(const State& state) const {
  return write_level({rules(), state});
}

Picture SnakesPuzzle::picture(const State& state) const { return draw(rules(), state); }

Briefing SnakesPuzzle::briefing() const { return brief(rules()); }

}  // namespace parproof::snakes
