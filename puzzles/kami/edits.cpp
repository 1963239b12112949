#include "edits.hpp"

#include <fmt/format.h>

#include <memory>

#include "notation.hpp"

namespace parproof::kami {
namespace {

/// A grid keeps the cells as blanks, and a graph loses its nodes.
std::string level_with(Design design, int region, int colour) {
  Colouring colours = design.regions.graph.colours;
  colours[region] = static_cast<std::int8_t>(colour);
  design.cells.colours = design.cell_colours(colours);
  design.limit.reset();
  if (design.form != Form::graph || colour != blank)
    return write_level(design, design.cells.colours);
  Design rest = design;
  rest.numbers.clear();
  rest.cells = {};
  std::vector<int> places;
  for (int node = 0; node < design.cells.size(); ++node) {
    places.push_back(static_cast<int>(rest.numbers.size()));
    if (design.cells.colours[node] != blank) rest.numbers.push_back(design.numbers[node]);
  }
  for (int node = 0; node < design.cells.size(); ++node) {
    if (design.cells.colours[node] == blank) continue;
    rest.cells.colours.push_back(design.cells.colours[node]);
    std::vector<int>& neighbours = rest.cells.neighbours.emplace_back();
    for (const int next : design.cells.neighbours[node]) {
      if (design.cells.colours[next] != blank) neighbours.push_back(places[next]);
    }
  }
  return write_level(rest, rest.cells.colours);
}

}  // namespace

std::vector<LevelEdit> edits_of(const Design& design) {
  const auto shared = std::make_shared<const Design>(design);
  const Graph& regions = design.regions.graph;
  std::vector<LevelEdit> edits;
  for (int region = 0; region < regions.size(); ++region) {
    const std::string name =
        fmt::format("the region {}{} ({})", design.form == Form::graph ? "" : "at ",
                    place_text(design, design.regions.first_node[region]),
                    design.palette[regions.colours[region]]);
    const bool is_needed =
        regions.size() == 1 ||
        (design.game == Game::flood && design.regions.group_of[design.origin] == region);
    for (int colour = is_needed ? 0 : blank; colour < design.colour_count(); ++colour) {
      if (colour == regions.colours[region]) continue;
      edits.push_back({LevelEdit::Kind::piece,
                       colour == blank
                           ? "without " + name
                           : fmt::format("with {} painted {}", name, design.palette[colour]),
                       [shared, region, colour] { return level_with(*shared, region, colour); },
                       colour != blank});
    }
  }
  return edits;
}

}  // namespace parproof::kami
