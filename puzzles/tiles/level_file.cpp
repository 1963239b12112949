#include "level_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "parproof/detail/keyword_file.hpp"
#include "parproof/errors.hpp"

namespace parproof::tiles {
namespace {

void add_tile(Design& design, std::string_view word, int line) {
  const bool is_blank = word.empty() || word == "-" || word == "." || word == "_";
  const int tile = is_blank ? 0 : parse_integer(word).value_or(-1);
  if (tile < 0 || tile >= design.grid.size()) {
    throw InputError(line, fmt::format("expected a tile from 0 to {}, not {}",
                                       design.grid.size() - 1, in_quotes(word)));
  }
  if (std::ranges::count(design.start, tile) != 0)
    throw InputError(line, fmt::format("tile {} is there twice", tile));
  design.start.push_back(static_cast<std::uint16_t>(tile));
}

/// 0 when so many words are no board.
int side_of(std::size_t words) {
  for (std::size_t side = 2; side <= most_side; ++side) {
    if (words == side * side || words == (side * side) + 1) return static_cast<int>(side);
  }
  return 0;
}

}  // namespace

Design read_grid(std::span<const Line> lines) {
  if (lines.empty()) throw InputError(1, "the board is missing");
  std::vector<detail::GridRow> rows;
  for (const Line& line : lines) {
    const auto cells = detail::row_cells(line.text);
    rows.push_back({line.number, {cells.begin(), cells.end()}});
  }
  detail::check_row_widths(rows, "tile");
  Design design{{static_cast<int>(rows.size()), static_cast<int>(rows[0].cells.size())}, {}};
  const auto [least, most] = std::minmax(design.grid.rows, design.grid.columns);
  if (least < 2 || most > most_side) {
    throw InputError(lines[0].number, fmt::format("a board is from 2x2 to 5x5, not {}x{}",
                                                  design.grid.rows, design.grid.columns));
  }
  for (const detail::GridRow& row : rows) {
    for (const std::string& cell : row.cells) add_tile(design, cell, row.line);
  }
  return design;
}

Design read_instance(const Line& line) {
  const auto words = split_words(line.text, ",;");
  const int side = side_of(words.size());
  if (side == 0) {
    throw InputError(line.number,
                     fmt::format("expected 4, 9, 16 or 25 tiles, perhaps after a name, not {}",
                                 counted(std::ssize(words), "word")));
  }
  Design design{{side, side}, {}};
  if (std::ssize(words) > design.grid.size()) design.id = words[0];
  for (const std::string_view word : std::span(words).last(design.grid.size()))
    add_tile(design, word, line.number);
  return design;
}

bool is_instance(const Line& line) {
  const auto words = split_words(line.text, ",;");
  return side_of(words.size()) > 2 && std::ranges::all_of(words, [](std::string_view word) {
           return parse_integer(word).has_value();
         });
}

}  // namespace parproof::tiles
