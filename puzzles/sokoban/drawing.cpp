#include "drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace parproof::sokoban {
namespace {

constexpr Colour wall_colour{86, 92, 104};
constexpr Colour floor_colour{232, 226, 212};
constexpr Colour goal_colour{168, 216, 176};
constexpr Colour box_colour{196, 132, 58};
constexpr Colour placed_colour{46, 139, 87};
constexpr Colour pusher_colour{47, 102, 196};

}  // namespace

Picture draw(const Board& board, const Layout& layout) {
  const auto placed =
      std::ranges::count_if(layout.boxes, [&](Square square) { return board.is_goal(square); });
  Picture picture{.columns = board.columns(),
                  .caption = fmt::format("boxes on goals: {} of {}", placed, layout.boxes.size())};
  for (const char cell : board.cells(layout)) {
    Tile& tile = picture.tiles.emplace_back();
    tile.label = {cell};
    if (cell == '#') tile.fill = tile.ground = wall_colour;
    if (cell == '$' || cell == '*') tile.fill = cell == '*' ? placed_colour : box_colour;
    if (cell == '.' || cell == '*' || cell == '+') tile.ground = goal_colour;
    if (cell != '@' && cell != '+') continue;
    tile.fill = pusher_colour;
    tile.shape = Shape::diamond;
  }
  for (Square square = 0; square < board.wall(); ++square) {
    if (!board.is_goal(square)) picture.tiles[board.place_of(square)].ground = floor_colour;
  }
  return picture;
}

Briefing brief() {
  return {.goal = "Push every box onto a goal.",
          .key = {{pusher_colour, "the pusher"},
                  {box_colour, "a box"},
                  {goal_colour, "a goal"},
                  {placed_colour, "a box on a goal"}}};
}

}  // namespace parproof::sokoban
