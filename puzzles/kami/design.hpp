#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph.hpp"

namespace parproof::kami {

enum class Game : std::uint8_t { kami, flood };
enum class Form : std::uint8_t { graph, squares, triangles };

std::string_view name_of(Game game);
std::string_view name_of(Form form);

/// A level as its file gives it. A graph's lines count as its cells.
struct Design {
  Game game = Game::kami;
  Form form = Form::squares;
  /// For a grid, whose cells go row by row.
  int columns = 0;
  /// For a graph, each cell's number in the file, in rising order.
  std::vector<int> numbers{};
  /// The colours' names, in the order in which they first appear. A target that is not on the board
  /// comes last.
  std::vector<std::string> palette{};
  Graph cells{};
  Grouping regions{};

  std::optional<int> limit{};
  /// The colour in which the board must end.
  std::optional<int> target{};
  /// In Flood-It, the cell that every move paints.
  int origin = 0;

  [[nodiscard]] int rows() const { return cells.size() / columns; }
  [[nodiscard]] int colour_count() const { return static_cast<int>(palette.size()); }

  /// The colour with exactly this name, or else with this name in another letter case.
  [[nodiscard]] std::optional<int> find_colour(std::string_view name) const;

  /// Each cell's colour when the regions have these.
  [[nodiscard]] Colouring cell_colours(const Colouring& region_colours) const;
};

/// Whether the triangle in this place points right, and so has its upright side on the left.
constexpr bool points_right(int row, int column) { return (row + column) % 2 == 0; }

/// The neighbours of each cell of a grid.
std::vector<std::vector<int>> grid_neighbours(Form form, int rows, int columns);

}  // namespace parproof::kami
