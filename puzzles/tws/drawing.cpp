#include "drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "notation.hpp"

namespace parproof::tws {

Picture draw(const Definition& definition, const Pieces& pieces) {
  constexpr std::array<Colour, 6> palette = {{{226, 110, 100},
                                              {240, 190, 80},
                                              {120, 190, 120},
                                              {110, 190, 210},
                                              {130, 140, 220},
                                              {205, 135, 195}}};
  const int widest = std::ranges::max(definition.sets, {}, &Set::size).size;
  const auto side = static_cast<int>(std::lround(std::sqrt(widest)));
  Picture picture{.columns = definition.sets.size() == 1 && side * side == widest
                                 ? side
                                 : std::min(widest, 12)};
  for (const Set& set : definition.sets) {
    for (const Piece piece : std::span(pieces).subspan(set.first_slot, set.size)) {
      picture.tiles.push_back(
          {.label = piece_text(piece),
           .fill = palette[piece.label * palette.size() / set.size % palette.size()]});
    }
    while (picture.tiles.size() % picture.columns != 0) picture.tiles.emplace_back();
  }
  return picture;
}

Briefing brief(const Definition& definition) {
  return {.goal = "Turn the puzzle until its pieces lie like this.",
          .target = draw(definition, definition.goal)};
}

}  // namespace parproof::tws
