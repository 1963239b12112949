#include "drawing.hpp"

#include <fmt/format.h>

#include <cmath>

namespace parproof::snakes {
namespace {

int columns_of(const Rules& rules) { return static_cast<int>(std::ceil(std::sqrt(rules.last))); }
int rows_of(const Rules& rules) { return ((rules.last - 1) / columns_of(rules)) + 1; }

}  // namespace

int tile_of(const Rules& rules, int square) {
  if (square == 0) return -1;
  const int columns = columns_of(rules);
  const int row = (square - 1) / columns;
  const int along = (square - 1) % columns;
  return ((rows_of(rules) - 1 - row) * columns) + (row % 2 == 0 ? along : columns - 1 - along);
}

Picture draw_empty(const Rules& rules) {
  constexpr Colour plain{236, 232, 220};
  constexpr Colour snake{240, 190, 180};
  constexpr Colour ladder{185, 220, 185};
  Picture picture{.columns = columns_of(rules), .framed = true};
  picture.tiles.resize(picture.columns * rows_of(rules));
  for (int square = 1; square <= rules.last; ++square) {
    const int end = rules.ends[square];
    picture.tiles[tile_of(rules, square)] =
        rules.has_jump(square) ? Tile{.label = fmt::format("{}>{}", square, end),
                                      .ground = end < square ? snake : ladder}
                               : Tile{.label = std::to_string(square), .ground = plain};
  }
  return picture;
}

Picture draw(const Rules& rules, const Tokens& tokens) {
  constexpr std::array<Colour, most_players> colours = {
      {{0, 114, 178}, {230, 159, 0}, {0, 158, 115}, {204, 121, 167}}};
  Picture picture = draw_empty(rules);
  for (int player = 0; player < rules.players; ++player) {
    const int square = tokens.squares[player];
    picture.caption += fmt::format("{}P{} on {}", player == 0 ? "" : ", ", player + 1, square);
    if (square == 0) continue;
    Tile& tile = picture.tiles[tile_of(rules, square)];
    tile.label = (tile.fill ? tile.label : "P") + std::to_string(player + 1);
    tile.fill = colours.at(player);
    tile.highlighted = true;
  }
  picture.caption +=
      fmt::format("; P{} {}", tokens.player + 1, rules.over(tokens) ? "has won" : "to roll");
  return picture;
}

}  // namespace parproof::snakes
