#include "notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::kami {
namespace {

std::string palette_text(const Design& design) {
  std::string text;
  for (const std::string& name : design.palette) text += (text.empty() ? "" : " ") + name;
  return text;
}

[[noreturn]] void refuse_notation(const Design& design) {
  throw UnreadableMove(
      fmt::format("write a move as {}, such as {}",
                  design.game == Game::flood   ? "a colour"
                  : design.form == Form::graph ? "REGION=COLOUR"
                                               : "ROW,COLUMN=COLOUR",
                  paint_text(design, design.regions.first_node[0], design.colour_count() - 1)));
}

int parse_place(const Design& design, std::string_view text) {
  std::vector<int> numbers;
  for (const std::string_view word : split_words(text, ",()")) {
    const std::optional<int> number = parse_integer(word);
    if (!number) refuse_notation(design);
    numbers.push_back(*number);
  }
  if (numbers.size() != (design.form == Form::graph ? 1U : 2U)) refuse_notation(design);
  if (design.form == Form::graph) {
    const auto found = std::ranges::find(design.numbers, numbers[0]);
    if (found == design.numbers.end())
      throw IllegalMove(fmt::format("there is no region {}", numbers[0]));
    return static_cast<int>(found - design.numbers.begin());
  }
  if (numbers[0] < 0 || numbers[0] >= design.rows() || numbers[1] < 0 ||
      numbers[1] >= design.columns) {
    throw IllegalMove(
        fmt::format("the board runs from 0,0 to {}", place_text(design, design.cells.size() - 1)));
  }
  const int cell = (numbers[0] * design.columns) + numbers[1];
  if (design.cells.colours[cell] == blank) throw IllegalMove("a blank cell cannot be painted");
  return cell;
}

/// The place in words, for a player who is looking at the game.
std::string whereabouts(const Design& design, int cell) {
  if (design.game == Game::flood) return "the flood";
  if (design.form == Form::graph) return "region " + place_text(design, cell);
  constexpr std::array<std::array<std::string_view, 3>, 3> ninths = {
      {{"top left", "top", "top right"},
       {"left", "middle", "right"},
       {"bottom left", "bottom", "bottom right"}}};
  const int row = cell / design.columns;
  const int column = cell % design.columns;
  const auto third = [](int index, int count) { return ((6 * index) + 3) / (2 * count); };
  return fmt::format("row {}, column {} ({})", row, column,
                     ninths[third(row, design.rows())][third(column, design.columns)]);
}

}  // namespace

std::string place_text(const Design& design, int cell) {
  if (design.form == Form::graph) return std::to_string(design.numbers[cell]);
  return fmt::format("{},{}", cell / design.columns, cell % design.columns);
}

std::string paint_text(const Design& design, int cell, int colour) {
  if (design.game == Game::flood) return design.palette[colour];
  return fmt::format("{}={}", place_text(design, cell), design.palette[colour]);
}

void paint_at(const Graph& graph, Colouring& colours, int node, int colour) {
  for (const int each : region_at(graph, colours, node))
    colours[each] = static_cast<std::int8_t>(colour);
}

Step play_paint(const Design& design, Colouring& colours, std::string_view text) {
  int cell = design.origin;
  std::string_view name = trim(text);
  if (design.game == Game::kami) {
    const std::size_t equals = text.find('=');
    name = trim(text.substr(equals + 1));
    if (equals == std::string_view::npos || name.empty()) refuse_notation(design);
    cell = parse_place(design, text.substr(0, equals));
  }
  const std::optional<int> colour = design.find_colour(name);
  if (!colour && design.game == Game::flood && name.size() != 1) refuse_notation(design);
  if (!colour) {
    throw IllegalMove(fmt::format("{} is not one of the level's colours: {}", in_quotes(name),
                                  palette_text(design)));
  }
  const int region = design.regions.group_of[cell];
  const std::string& old_name = design.palette[colours[region]];
  if (colours[region] == *colour)
    throw IllegalMove(fmt::format("it already has the colour {}", old_name));
  paint_at(design.regions.graph, colours, region, *colour);
  return {paint_text(design, cell, *colour),
          fmt::format("paint {} from {} to {}", whereabouts(design, cell), old_name,
                      design.palette[*colour])};
}

std::vector<std::string> twin_paints(const Design& design, const Colouring& colours,
                                     std::string_view text) {
  const std::size_t equals = text.find('=');
  const int own = parse_place(design, text.substr(0, equals));
  std::vector<std::string> twins;
  for (const int cell : region_at(design.cells, design.cell_colours(colours), own)) {
    if (cell != own) twins.push_back(place_text(design, cell).append(text.substr(equals)));
  }
  return twins;
}

std::string board_text(const Design& design, const Colouring& colours) {
  std::string text;
  int cell = 0;
  for (const std::int8_t colour : design.cell_colours(colours)) {
    if (cell != 0) text += design.form != Form::graph && cell % design.columns == 0 ? '/' : ' ';
    text += colour == blank ? std::string_view(".") : design.palette[colour];
    ++cell;
  }
  return text;
}

std::string describe(const Design& design) {
  std::string text = design.form == Form::graph ? "graph"
                                                : fmt::format("{}x{} {}", design.rows(),
                                                              design.columns, name_of(design.form));
  text += fmt::format(", {}, {}", counted(design.regions.graph.size(), "region"),
                      counted(design.colour_count(), "colour"));
  if (design.game == Game::flood) text += ", from " + place_text(design, design.origin);
  if (design.target) text += ", ending in " + design.palette[*design.target];
  if (design.target && std::ranges::count(design.regions.graph.colours, *design.target) == 0)
    text += " (not on the board)";
  if (design.limit) text += fmt::format(", limit {}", *design.limit);
  return text;
}

}  // namespace parproof::kami
