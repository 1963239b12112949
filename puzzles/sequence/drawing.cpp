#include "drawing.hpp"

#include <fmt/format.h>

#include "gradient.hpp"
#include "notation.hpp"
#include "parproof/text.hpp"

namespace parproof::sequence {
namespace {

Tile tile_at(const Rules& rules, const Pieces& pieces, Square square) {
  constexpr Colour grid_colour{236, 232, 220};
  constexpr Colour perimeter_colour{176, 190, 200};
  Tile tile{.label = square_label(rules, pieces, square),
            .ground = rules.in_grid(square) ? grid_colour : perimeter_colour};
  const int piece = rules.piece_on(pieces, square);
  if (piece < 0) return tile;
  tile.fill = Gradient{}.at(piece + 1, rules.piece_count);
  tile.shape = Shape::diamond;
  for (const int other : {piece - 1, piece + 1}) {
    if (!rules.has_piece(other) || !adjacent(square, pieces[other])) continue;
    tile.highlighted = true;
    tile.joined_right = tile.joined_right || pieces[other] == square + 1;
    tile.joined_down = tile.joined_down || pieces[other] == square + stride;
  }
  return tile;
}

}  // namespace

Picture draw(const Rules& rules, const Pieces& pieces) {
  const int margin = rules.margin();
  Picture picture{.columns = rules.columns + (2 * margin), .framed = true};
  for (int row = -margin; row < rules.rows + margin; ++row) {
    for (int column = -margin; column < rules.columns + margin; ++column) {
      picture.tiles.push_back(tile_at(rules, pieces, square_at(row, column)));
    }
  }
  return picture;
}

void add_slides(const Rules& rules, const Pieces& origin, const Pieces& before, const Pieces& after,
                std::vector<Slide>& slides) {
  const int beat = slides.empty() ? 0 : slides.back().beat + 1;
  const int margin = rules.margin();
  for (int piece = 0; piece < rules.piece_count; ++piece) {
    if (before[piece] == after[piece]) continue;
    const int place = ((row_of(origin[piece]) + margin) * (rules.columns + (2 * margin))) +
                      column_of(origin[piece]) + margin;
    slides.push_back({beat, place, row_of(after[piece]) - row_of(before[piece]),
                      column_of(after[piece]) - column_of(before[piece])});
  }
}

Briefing brief(const Rules& rules) {
  Briefing briefing{
      .goal = "Drag the pieces into this winding order.",
      .target = draw(rules, rules.goal()),
      .rules = {fmt::format("A piece pulls the run of linked pieces behind it, and such a train "
                            "needs at least {}.",
                            counted(rules.minimum, "piece")),
                rules.metric == Metric::steps ? "Each step of a drag counts as a move."
                                              : "A whole drag counts as one move."}};
  if (rules.perimeter) briefing.rules.emplace_back("Trains may use the ring around the grid.");
  return briefing;
}

}  // namespace parproof::sequence
