#include "variant.hpp"

#include "level_file.hpp"

namespace parproof::kami {
namespace {

/// Triangles match across the middle of an even number of columns, or of an odd number of rows.
int mirror_of(const Design& design, int cell) {
  const int row = cell / design.columns;
  const int column = cell % design.columns;
  if (design.form == Form::triangles && design.columns % 2 != 0)
    return ((design.rows() - 1 - row) * design.columns) + column;
  return (row * design.columns) + design.columns - 1 - column;
}

}  // namespace

std::string variant_of(Game game, const Variation& variation, Random& random) {
  Design model = read_level(variation.model, game).design;
  const Design level = read_level(variation.level, game).design;
  Colouring colours = level.cells.colours;
  for (std::int8_t& colour : colours) {
    if (colour != blank)
      colour = static_cast<std::int8_t>(model.find_colour(level.palette[colour]).value_or(0));
  }

  const auto seed = static_cast<int>(random.below(colours.size()));
  std::vector<int> patch = {seed};
  if (model.form != Form::graph && random.below(4) == 0) {
    while (random.below(3) != 0 && !model.cells.neighbours[patch.back()].empty()) {
      patch.push_back(random.pick(model.cells.neighbours[patch.back()]));
    }
  } else if (colours[seed] != blank) {
    patch = region_at(model.cells, model.cells.colours, seed);
  }
  const auto paint = static_cast<std::int8_t>(random.below(model.palette.size()));
  for (const int cell : patch) colours[cell] = colours[cell] == blank ? colours[cell] : paint;

  for (int cell = 0; variation.symmetric && model.form != Form::graph && cell < model.cells.size();
       ++cell) {
    const int mirror = mirror_of(model, cell);
    if (mirror < cell && colours[cell] != blank && colours[mirror] != blank)
      colours[cell] = colours[mirror];
  }
  model.limit = variation.par;
  return write_level(model, colours);
}

}  // namespace parproof::kami
