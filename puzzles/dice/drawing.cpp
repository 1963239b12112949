#include "drawing.hpp"

#include "notation.hpp"

namespace parproof::dice {
namespace {

Colour colour_of(Cell cell) {
  constexpr std::array<Colour, 6> palette = {{{214, 69, 65},
                                              {52, 120, 204},
                                              {238, 238, 232},
                                              {62, 160, 92},
                                              {58, 58, 66},
                                              {240, 196, 48}}};
  if (cell.has(Letter::fixed)) return palette[4];
  if (cell.has(Letter::enabler)) return palette[5];
  return palette[cell.number % palette.size()];
}

}  // namespace

Picture draw(const Design& design, const Cells& board) {
  const Rules& rules = design.rules;
  Picture picture{.columns = rules.columns()};
  for (const std::uint16_t kind : board) {
    const Cell cell = design.kinds[kind];
    picture.tiles.push_back({.label = cell_label(cell),
                             .fill = colour_of(cell),
                             .joined_right = cell.has(Letter::right) && rules.uses(Letter::right),
                             .joined_down = cell.has(Letter::down) && rules.uses(Letter::down)});
  }
  return picture;
}

}  // namespace parproof::dice
