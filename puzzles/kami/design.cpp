#include "design.hpp"

#include <array>

#include "parproof/text.hpp"

namespace parproof::kami {

std::string_view name_of(Game game) { return game == Game::kami ? "kami" : "flood"; }

std::string_view name_of(Form form) {
  constexpr std::array names = {"graph", "squares", "triangles"};
  return names.at(static_cast<std::size_t>(form));
}

std::optional<int> Design::find_colour(std::string_view name) const {
  std::optional<int> found;
  for (int colour = 0; colour < colour_count(); ++colour) {
    if (palette[colour] == name) return colour;
    if (!found && same_word(palette[colour], name)) found = colour;
  }
  return found;
}

Colouring Design::cell_colours(const Colouring& region_colours) const {
  Colouring colours = cells.colours;
  for (int cell = 0; cell < cells.size(); ++cell) {
    if (colours[cell] != blank) colours[cell] = region_colours[regions.group_of[cell]];
  }
  return colours;
}

std::vector<std::vector<int>> grid_neighbours(Form form, int rows, int columns) {
  std::vector<std::vector<int>> neighbours(rows * columns);
  const bool square = form == Form::squares;
  for (int cell = 0; cell < rows * columns; ++cell) {
    const int row = cell / columns;
    const int column = cell % columns;
    std::vector<int>& list = neighbours[cell];
    list.reserve(4);
    if (row > 0) list.push_back(cell - columns);
    if (column > 0 && (square || points_right(row, column))) list.push_back(cell - 1);
    if (column + 1 < columns && (square || !points_right(row, column))) list.push_back(cell + 1);
    if (row + 1 < rows) list.push_back(cell + columns);
  }
  return neighbours;
}

}  // namespace parproof::kami
