#include "drawing.hpp"

#include <fmt/format.h>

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

std::string effect_sentence(const Effect& effect, std::string_view line) {
  // In the order of `EffectKind`.
  constexpr std::array deeds = {"moves it one step",
                                "moves {1} {0}s together, from that one on",
                                "moves it one way, and the next {0} the other way",
                                "turns it and the next {0} as one ring",
                                "moves it one step, or two if it holds a bolt",
                                "moves it with every {0} that is bonded to it"};
  return fmt::format("A swipe on a {} {}.", line,
                     fmt::format(fmt::runtime(deeds.at(static_cast<std::size_t>(effect.kind))),
                                 line, effect.depth));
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

Briefing brief(const Design& design) {
  const Rules& rules = design.rules;
  Briefing briefing{.goal = "Swipe rows and columns, which wrap, until the board looks like this.",
                    .target = draw(design, design.goal),
                    .rules = {effect_sentence(rules.effects[row_axis], "row"),
                              effect_sentence(rules.effects[column_axis], "column")}};
  for (const auto& [validator, sentence] :
       {std::pair(Validator::arrows, "A die with an arrow moves only along its arrow."),
        std::pair(Validator::dynamic, "A die with a lock cannot cross an edge of the board."),
        std::pair(Validator::enabler, "Every swipe must move a die with a star."),
        std::pair(Validator::immobile, "A die with a lock cannot move.")}) {
    if (rules.has(validator)) briefing.rules.emplace_back(sentence);
  }
  return briefing;
}

}  // namespace parproof::dice
