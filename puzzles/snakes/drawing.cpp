#include "drawing.hpp"

#include <fmt/format.h>

#include <cmath>

#include "parproof/text.hpp"

namespace parproof::snakes {
namespace {

constexpr Colour plain_colour{236, 232, 220};
constexpr Colour snake_colour{240, 190, 180};
constexpr Colour ladder_colour{185, 220, 185};
constexpr std::array<Colour, most_players> token_colours = {
    {{0, 114, 178}, {230, 159, 0}, {0, 158, 115}, {204, 121, 167}}};

int columns_of(const Rules& rules) { return static_cast<int>(std::ceil(std::sqrt(rules.last))); }
int rows_of(const Rules& rules) { return ((rules.last - 1) / columns_of(rules)) + 1; }

std::vector<std::string> rule_sentences(const Rules& rules) {
  // In the order of `Overshoot` and of `Six`.
  constexpr std::array overshoots = {"A roll that would pass the last square is lost.",
                                     "A roll that would pass the last square bounces back from it.",
                                     "A roll that would pass the last square wins too."};
  constexpr std::array sixes = {
      "A 6 earns no extra roll.", "A 6 earns one more roll, and both are moved as one.",
      "A 6 earns one more roll, and each is moved by itself.", "Every 6 earns another roll."};
  std::vector<std::string> sentences = {
      rules.start == 0 ? "Play starts off the board, before square 1." : "Play starts on square 1.",
      overshoots.at(static_cast<std::size_t>(rules.overshoot)),
      sixes.at(static_cast<std::size_t>(rules.six)),
      rules.one_jump ? "A token stays where its first snake or ladder ends."
                     : "A token follows every snake and ladder that leads on from another."};
  if (rules.pushes()) {
    sentences.push_back(fmt::format("Landing on an opponent pushes that token back {}.",
                                    counted(rules.push, "square")));
  }
  if (rules.bias > 0) {
    sentences.push_back(
        fmt::format("Player {} is the computer: {:g}% of its 2s, 3s and 4s become 6s.",
                    rules.players, 100 * rules.bias));
  }
  if (rules.escape > 0) {
    sentences.push_back(
        fmt::format("Player {} is the computer: a snake misses it {:g}% of the time.",
                    rules.players, 100 * rules.escape));
  }
  return sentences;
}

}  // namespace

int tile_of(const Rules& rules, int square) {
  if (square == 0) return -1;
  const int columns = columns_of(rules);
  const int row = (square - 1) / columns;
  const int along = (square - 1) % columns;
  return ((rows_of(rules) - 1 - row) * columns) + (row % 2 == 0 ? along : columns - 1 - along);
}

Picture draw_empty(const Rules& rules) {
  Picture picture{.columns = columns_of(rules), .framed = true};
  picture.tiles.resize(picture.columns * rows_of(rules));
  for (int square = 1; square <= rules.last; ++square) {
    const int end = rules.ends[square];
    picture.tiles[tile_of(rules, square)] =
        rules.has_jump(square) ? Tile{.label = fmt::format("{}>{}", square, end),
                                      .ground = end < square ? snake_colour : ladder_colour}
                               : Tile{.label = std::to_string(square), .ground = plain_colour};
  }
  return picture;
}

Picture draw(const Rules& rules, const Tokens& tokens) {
  Picture picture = draw_empty(rules);
  for (int player = 0; player < rules.players; ++player) {
    const int square = tokens.squares[player];
    picture.caption += fmt::format("{}P{} on {}", player == 0 ? "" : ", ", player + 1, square);
    if (square == 0) continue;
    Tile& tile = picture.tiles[tile_of(rules, square)];
    tile.label = (tile.fill ? tile.label : "P") + std::to_string(player + 1);
    tile.fill = token_colours.at(player);
    tile.highlighted = true;
  }
  picture.caption +=
      fmt::format("; P{} {}", tokens.player + 1, rules.over(tokens) ? "has won" : "to roll");
  return picture;
}

Briefing brief(const Rules& rules) {
  Briefing briefing{
      .goal = fmt::format("{} square {}. The die makes every move.",
                          rules.players == 1 ? "Reach" : "Be the first to reach", rules.last),
      .rules = rule_sentences(rules),
      .key = {{snake_colour, "a snake, and the square that it leads down to"},
              {ladder_colour, "a ladder, and the square that it leads up to"}}};
  for (int player = 0; player < rules.players; ++player)
    briefing.key.emplace_back(token_colours.at(player),
                              fmt::format("P{0} is player {0}", player + 1));
  return briefing;
}

}  // namespace parproof::snakes
