#include "drawing.hpp"

#include "notation.hpp"

namespace parproof::match3 {
namespace {

/// A hue for each monster, darker with each level.
Colour colour_of(Cube cube) {
  constexpr std::array<Colour, monster_count> hues = {
      {{250, 140, 128}, {140, 220, 150}, {136, 184, 252}}};
  const auto darken = [&](int channel) {
    return static_cast<std::uint8_t>(channel * (6 - cube.level) / 6);
  };
  const Colour hue = hues[cube.monster];
  return {darken(hue.red), darken(hue.green), darken(hue.blue)};
}

}  // namespace

Picture draw(int size, const Board& board, Mask marked, Mask empty) {
  Picture picture{.columns = size};
  for (int index = 0; index < size * size; ++index) {
    const int cell = (index / size * stride) + (index % size);
    if ((empty & mask_of(cell)) != 0) {
      picture.tiles.push_back({.label = std::string(empty_cell)});
      continue;
    }
    picture.tiles.push_back({.label = cube_text(board.at(cell)),
                             .fill = colour_of(board.at(cell)),
                             .highlighted = (marked & mask_of(cell)) != 0});
  }
  return picture;
}

}  // namespace parproof::match3
