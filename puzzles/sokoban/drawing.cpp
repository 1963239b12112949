#include "drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace parproof::sokoban {

Picture draw(const Board& board, const Layout& layout) {
  constexpr Colour wall{86, 92, 104};
  constexpr Colour floor{232, 226, 212};
  constexpr Colour goal{168, 216, 176};
  constexpr Colour box{196, 132, 58};
  constexpr Colour placed_box{46, 139, 87};
  constexpr Colour pusher{47, 102, 196};
  const auto placed =
      std::ranges::count_if(layout.boxes, [&](Square square) { return board.is_goal(square); });
  Picture picture{.columns = board.columns(),
                  .caption = fmt::format("boxes on goals: {} of {}", placed, layout.boxes.size())};
  for (const char cell : board.cells(layout)) {
    Tile& tile = picture.tiles.emplace_back();
    tile.label = {cell};
    if (cell == '#') tile.fill = tile.ground = wall;
    if (cell == '$' || cell == '*') tile.fill = cell == '*' ? placed_box : box;
    if (cell == '.' || cell == '*' || cell == '+') tile.ground = goal;
    if (cell != '@' && cell != '+') continue;
    tile.fill = pusher;
    tile.shape = Shape::diamond;
  }
  for (Square square = 0; square < board.wall(); ++square) {
    if (!board.is_goal(square)) picture.tiles[board.place_of(square)].ground = floor;
  }
  return picture;
}

}  // namespace parproof::sokoban
