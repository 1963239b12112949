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

std::vector<Mark> marks_of(Cell cell) {
  std::vector<Mark> marks;
  for (const auto& [letter, mark] :
       {std::pair(Letter::horizontal, Mark::horizontal_arrow),
        std::pair(Letter::vertical, Mark::vertical_arrow), std::pair(Letter::bolt, Mark::bolt),
        std::pair(Letter::fixed, Mark::lock), std::pair(Letter::enabler, Mark::star)}) {
    if (cell.has(letter)) marks.push_back(mark);
  }
  return marks;
}

}  // namespace

Picture draw(const Design& design, const Cells& board) {
  const Rules& rules = design.rules;
  Picture picture{.columns = rules.columns()};
  for (const std::uint16_t kind : board) {
    const Cell cell = design.kinds[kind];
    picture.tiles.push_back({.label = cell_label(cell),
                             .fill = colour_of(cell),
                             .shape = Shape::die,
                             .joined_right = cell.has(Letter::right) && rules.uses(Letter::right),
                             .joined_down = cell.has(Letter::down) && rules.uses(Letter::down),
                             .pips = cell.has(Letter::fixed) ? cell.number : (cell.number / 6) + 1,
                             .marks = marks_of(cell)});
  }
  return picture;
}

std::vector<Slide> slides_of(const Design& design, const Cells& board, Swipe swipe) {
  std::vector<Slide> slides;
  for (const Hop& hop :
       hops_of(design.rules, swipe.axis, grip_of(design, board, swipe), swipe.reversed)) {
    slides.push_back({0, hop.from, hop.vertical ? hop.steps : 0, hop.vertical ? 0 : hop.steps});
  }
  return slides;
}

}  // namespace parproof::dice
