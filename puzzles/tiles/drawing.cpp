#include "drawing.hpp"

namespace parproof::tiles {

Picture draw(Grid grid, const Cells& board, const Board& homes) {
  Picture picture{.columns = grid.columns, .framed = true};
  for (const int tile : board) {
    Tile& drawn = picture.tiles.emplace_back(Tile{.label = tile == 0 ? "." : std::to_string(tile)});
    const auto shade =
        static_cast<std::uint8_t>(215 - (28 * (homes[tile] / grid.columns)));  // By its own row.
    if (tile != 0) drawn.fill = Colour{236, shade, static_cast<std::uint8_t>(shade - 70)};
  }
  return picture;
}

Briefing brief(Grid grid, const Cells& goal, bool heavy) {
  Briefing briefing{.goal = "Slide the tiles until the board looks like this.",
                    .target = draw(grid, goal, homes_in(goal)),
                    .rules = {"A move's letter is the way that the blank goes."}};
  if (heavy) briefing.rules.emplace_back("Moving a tile costs its number.");
  return briefing;
}

}  // namespace parproof::tiles
