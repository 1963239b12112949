#include "drawing.hpp"

#include <fmt/format.h>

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

Briefing brief(const Design& design) {
  const Target& target = design.target;
  const std::string aim = target.cube    ? "Make the cube " + cube_text(*target.cube)
                          : target.score ? "Score " + counted(*target.score, "point")
                                         : "Score as many points as you can";
  return {.goal = aim + (design.moves ? " within " + counted(*design.moves, "move") : "") + ".",
          .rules = {"A move swaps any two cubes, or removes one.",
                    "A cube's letter is its monster, and its digit is its level. Three equal cubes "
                    "in a line merge into one of the next level.",
                    design.setup.queue.empty() ? "New cubes are drawn at random."
                                               : "New cubes come from a queue that is known."}};
}

}  // namespace parproof::match3
