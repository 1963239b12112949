#include "level_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "notation.hpp"
#include "parproof/toolkit/grid_file.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::tiles {
namespace {

using Words = std::vector<std::string_view>;

void add_tile(Design& design, std::string_view word, int line) {
  const bool is_blank =
      word.empty() || plain_punctuation(word) == "-" || word == "." || word == "_";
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

Words instance_words(const Line& line) { return split_words(line.text, ",;\""); }

bool is_number(std::string_view word) { return parse_integer(word).has_value(); }

/// The numbers that end a line. Whatever stands before them is a name.
std::size_t last_numbers(const Words& words) {
  std::size_t count = 0;
  while (count < words.size() && is_number(words[words.size() - 1 - count])) ++count;
  return count;
}

bool is_instance(const Line& line) { return side_of(last_numbers(instance_words(line))) > 2; }

/// A board with a slip in it is still mostly numbers.
bool is_title(const Line& line) {
  const Words words = instance_words(line);
  return std::ranges::count_if(words, is_number) < 4 && !std::ranges::all_of(words, is_number);
}

}  // namespace

Recognition recognise_level(const Text& head) {
  const toolkit::Sections sections = toolkit::split_at_header(head, header);
  // Further down in another format the header's word may be a name, among other words.
  const auto has_number = [](const Line& line) {
    return std::ranges::any_of(instance_words(line), is_number);
  };
  if (sections.header && (sections.title.empty() || std::ranges::all_of(sections.body, has_number)))
    return toolkit::recognition_at(head, sections.header->number);
  const std::span<const Line> list = list_in(sections.body);
  // Other formats have rows of numbers too, but with keywords between them.
  if (3 * std::ranges::count_if(list, is_title) >= std::ssize(list)) return Recognition::no;
  // Tiles differ, but for a slip. The cells of other puzzles do not.
  const Words words = instance_words(list[0]);
  const std::size_t side = side_of(last_numbers(words));
  const std::set<std::string_view> tiles(words.end() - (side * side), words.end());
  return tiles.size() + 2 >= side * side ? Recognition::when_named : Recognition::no;
}

std::span<const Line> list_in(std::span<const Line> lines) {
  const std::span list(std::ranges::find_if_not(lines, is_title), lines.end());
  return !list.empty() && is_instance(list[0]) ? list : std::span<const Line>();
}

Design read_grid(std::span<const Line> lines) {
  if (lines.empty()) throw InputError(1, "the board is missing");
  const std::vector<toolkit::GridRow> rows = toolkit::split_grid(lines, "a board is 5x5 at most");
  toolkit::check_row_widths(rows, "tile");
  Design design{{static_cast<int>(rows.size()), static_cast<int>(rows[0].cells.size())}, {}};
  const auto [least, most] = std::minmax(design.grid.rows, design.grid.columns);
  if (least < 2 || most > most_side) {
    throw InputError(lines[0].number, fmt::format("a board is from 2x2 to 5x5, not {}x{}",
                                                  design.grid.rows, design.grid.columns));
  }
  for (const toolkit::GridRow& row : rows) {
    for (const std::string_view cell : row.cells) add_tile(design, cell, row.line);
  }
  return design;
}

Design read_instance(const Line& line) {
  const Words words = instance_words(line);
  const int named_side = side_of(last_numbers(words));
  const int side = named_side > 2 ? named_side : side_of(words.size());
  if (side == 0) {
    throw InputError(line.number,
                     fmt::format("expected 4, 9, 16 or 25 tiles, perhaps after a name, not {}",
                                 counted(std::ssize(words), "word")));
  }
  Design design{{side, side}, {}};
  if (std::ssize(words) > design.grid.size())
    design.id = spanning(words[0], words[words.size() - design.grid.size() - 1]);
  for (const std::string_view word : std::span(words).last(design.grid.size()))
    add_tile(design, word, line.number);
  return design;
}

std::string write_level(Grid grid, const Cells& board) {
  return fmt::format("{}\n{}\n", header, board_text(grid, board, '\n'));
}

}  // namespace parproof::tiles
