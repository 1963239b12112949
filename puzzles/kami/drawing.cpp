#include "drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "parproof/text.hpp"

namespace parproof::kami {
namespace {

/// A colour whose name means nothing gets a look that no other has taken.
std::vector<Colour> looks_of(const std::vector<std::string>& palette) {
  std::vector<Colour> spare;
  for (const double shade : {1.0, 0.72, 0.5}) {
    const auto dim = [&](std::uint8_t value) { return static_cast<std::uint8_t>(value * shade); };
    for (const auto& [initial, word, look] : named_colours()) {
      spare.push_back({dim(look.red), dim(look.green), dim(look.blue)});
    }
  }
  std::vector<std::optional<Colour>> known(palette.size());
  for (std::size_t colour = 0; colour < palette.size(); ++colour) {
    for (const auto& [initial, word, look] : named_colours()) {
      const bool matches = same_word(palette[colour], initial) || same_word(palette[colour], word);
      if (matches && std::erase(spare, look) != 0) known[colour] = look;
    }
  }
  std::vector<Colour> looks;
  looks.reserve(known.size());
  std::size_t used = 0;
  for (const std::optional<Colour>& look : known) looks.push_back(look ? *look : spare.at(used++));
  return looks;
}

std::vector<std::pair<int, int>> edges_of(const Graph& graph) {
  std::vector<std::pair<int, int>> edges;
  for (int node = 0; node < graph.size(); ++node) {
    for (const int other : graph.neighbours[node]) {
      if (node < other && graph.colours[node] != blank && graph.colours[other] != blank)
        edges.emplace_back(node, other);
    }
  }
  return edges;
}

}  // namespace

std::span<const NamedColour> named_colours() {
  static constexpr auto all = std::to_array<NamedColour>({
      {"R", "red", {200, 55, 55}},
      {"B", "blue", {55, 115, 195}},
      {"Y", "yellow", {236, 200, 64}},
      {"G", "green", {80, 160, 80}},
      {"V", "violet", {135, 85, 170}},
      {"O", "orange", {232, 132, 52}},
      {"C", "cyan", {125, 205, 205}},
      {"P", "pink", {232, 130, 160}},
      {"W", "white", {232, 224, 205}},
      {"K", "black", {48, 44, 50}},
      {"T", "teal", {35, 125, 125}},
      {"N", "brown", {125, 82, 52}},
      {"S", "slate", {135, 140, 145}},
  });
  return all;
}

Picture draw(const Design& design, const Colouring& colours) {
  constexpr int regions_in_a_row = 10;
  const bool is_graph = design.form == Form::graph;
  const std::vector<Colour> looks = looks_of(design.palette);
  const Colouring cells = design.cell_colours(colours);
  Picture picture{.columns =
                      is_graph ? std::min(design.cells.size(), regions_in_a_row) : design.columns};
  for (int cell = 0; cell < design.cells.size(); ++cell) {
    Tile& tile = picture.tiles.emplace_back();
    if (cells[cell] == blank) {
      tile.label = ".";
      continue;
    }
    const std::string& name = design.palette[cells[cell]];
    tile.label = is_graph ? fmt::format("{}={}", design.numbers[cell], name) : name;
    tile.fill = looks[cells[cell]];
    tile.highlighted = design.game == Game::flood && cell == design.origin;
    if (design.form != Form::triangles) continue;
    tile.shape = points_right(cell / design.columns, cell % design.columns) ? Shape::triangle_right
                                                                            : Shape::triangle_left;
  }
  while (picture.tiles.size() % picture.columns != 0) picture.tiles.emplace_back();
  if (is_graph) picture.edges = edges_of(design.cells);
  return picture;
}

Briefing brief(const Design& design) {
  Briefing briefing{
      .goal = design.target ? fmt::format("Paint the whole board in the colour {}.",
                                          design.palette[*design.target])
                            : "Paint the whole board in one colour.",
      .rules = {fmt::format(
          "A move paints {}, which then merges with its neighbours of that colour.",
          design.game == Game::flood ? "the region with the outline" : "any one region")}};
  if (design.form == Form::graph)
    briefing.rules.emplace_back("Each circle is a region, and a line joins two that touch.");
  if (design.limit)
    briefing.rules.push_back(fmt::format("The level allows {}.", counted(*design.limit, "move")));
  return briefing;
}

}  // namespace parproof::kami
