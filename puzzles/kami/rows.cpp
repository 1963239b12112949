#include "rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "drawing.hpp"
#include "parproof/toolkit/grid_file.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::kami {
namespace {

using Words = std::vector<std::string_view>;

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

bool is_hex_colour(std::string_view word) {
  return word.size() == 7 && word[0] == '#' &&
         word.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

bool is_long_word(std::string_view word) { return cells_in(word).size() > 1; }

constexpr std::string_view cell_advice =
    "; write one character for each cell, and . for a blank one";

/// Words are cells where they name colours, or where a spreadsheet's separator stands between them.
/// Other words might be groups of letters, and are refused.
bool has_word_cells(std::span<const toolkit::GridRow> rows, std::span<const Line> lines) {
  const auto is_cell = [](std::string_view word) {
    return is_colour_word(word) || !is_long_word(word);
  };
  const bool are_alike = std::ranges::all_of(
      rows, [&](const toolkit::GridRow& row) { return row.cells.size() == rows[0].cells.size(); });
  bool has_words = false;
  bool has_letters = false;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const auto& [line, cells] = rows[index];
    if (std::ranges::none_of(cells, is_long_word)) continue;
    if (std::ranges::all_of(cells, is_cell) ||
        (are_alike && cells.size() > 1 && split_fields(lines[index].text).size() == cells.size())) {
      has_words = true;
    } else if (cells.size() == 1) {
      has_letters = true;
    } else {
      // A misspelt setting may be just as wide as the board.
      throw InputError(line, are_alike
                                 ? "these words could be colours or groups of cells; put commas "
                                   "between colours, or join the cells"
                                 : fmt::format("this is neither a row nor a limit{}", cell_advice));
    }
  }
  return has_words && !has_letters;
}

}  // namespace

bool is_colour_word(std::string_view word) {
  constexpr auto others =
      std::to_array<std::string_view>({"purple", "grey", "gray", "magenta", "cream", "gold", "tan",
                                       "lime", "navy", "beige", "aqua"});
  return is_hex_colour(word) || find_word(others, word) ||
         std::ranges::any_of(named_colours(),
                             [&](const auto& colour) { return same_word(colour.word, word); });
}

Words cells_in(std::string_view row) {
  Words cells;
  for (std::string_view word : split_words(row, cell_separators)) {
    while (!word.empty()) {
      std::size_t size = 1;
      while (size < word.size() && continues_character(word[size])) ++size;
      cells.push_back(word.substr(0, size));
      word.remove_prefix(size);
    }
  }
  return cells;
}

bool is_prose(std::string_view line) {
  const Words words = split_words(line, cell_separators);
  return words.size() > 1 &&
         cells_in(line.substr(words[1].data() - line.data())).size() >= words.size();
}

std::vector<Line> lines_without_comments(const Text& text) {
  std::vector<Line> lines;
  lines.reserve(text.lines().size());
  for (const Line& line : text.lines()) {
    if (line.text.starts_with('#') &&
        std::ranges::all_of(split_words(line.text, cell_separators), is_hex_colour)) {
      lines.push_back(line);
      continue;
    }
    if ((toolkit::is_comment(line.text) && is_prose(line.text)) || line.text == "```" ||
        line.text == "```text")
      continue;
    const std::size_t mark =
        std::min({line.text.find(" #"), line.text.find("\t#"), line.text.find(" //")});
    const std::string_view tail = line.text.substr(std::min(mark, line.text.size()));
    // A graph's colour may be `#ff8800`.
    const bool is_comment = is_prose(tail) && !split_words(tail)[0].ends_with(':');
    lines.push_back(is_comment ? toolkit::cut_at(line, mark) : line);
  }
  return lines;
}

std::string too_many_cells() { return fmt::format("the board has more than {} cells", most_cells); }

std::int8_t colour_named(Design& design, std::string_view name, int line) {
  const auto found = std::ranges::find(design.palette, name) - design.palette.begin();
  if (found == most_colours) {
    throw InputError(line, fmt::format("{} is one colour too many; a level has {} at most",
                                       in_quotes(name), most_colours));
  }
  if (found == design.colour_count()) design.palette.emplace_back(name);
  return static_cast<std::int8_t>(found);
}

void add_cells(Design& design, const Words& cells, int line) {
  if (design.cells.colours.size() + cells.size() > most_cells) {
    throw InputError(line, too_many_cells());
  }
  for (const std::string_view cell : cells) {
    if (std::iscntrl(static_cast<unsigned char>(cell[0])) != 0) {
      throw InputError(line, "a control character cannot be a colour");
    }
    design.cells.colours.push_back(cell == "." ? std::int8_t{blank}
                                               : colour_named(design, cell, line));
  }
}

void set_target(Design& design, std::string_view name, int line) {
  design.target = design.find_colour(name);
  if (design.target) return;
  // Among letters, a word is more likely another name for one of them than a new colour.
  const bool takes_words = std::ranges::any_of(design.palette, is_long_word);
  if (split_words(name, ",;\"=:").size() != 1 || name == "." ||
      name.find_first_of(",;\"=:") != std::string_view::npos ||
      std::iscntrl(static_cast<unsigned char>(name[0])) != 0 ||
      (is_long_word(name) && !takes_words)) {
    throw InputError(
        line,
        fmt::format("the target {} is not a colour of this board ({}), nor a new one of that kind",
                    in_quotes(name), fmt::join(design.palette, " ")));
  }
  design.target = colour_named(design, name, line);
}

void read_grid(Design& design, std::span<const Line> lines) {
  std::vector<toolkit::GridRow> rows = toolkit::split_grid(lines, too_many_cells());
  if (rows.empty()) return;
  const bool has_words = has_word_cells(rows, lines);
  for (toolkit::GridRow& row : rows) {
    Words cells;
    for (const std::string_view word : row.cells) {
      const Words letters = cells_in(word);
      if (letters.empty())
        throw InputError(row.line, fmt::format("a cell is empty{}", cell_advice));
      if (has_words) cells.push_back(spanning(letters.front(), letters.back()));
      if (!has_words) cells.insert(cells.end(), letters.begin(), letters.end());
    }
    add_cells(design, cells, row.line);
    row.cells = std::move(cells);
  }
  toolkit::check_row_widths(rows, "cell", has_words ? "" : cell_advice);
  design.columns = static_cast<int>(rows[0].cells.size());
  if (design.columns == 0) return;
  design.cells.neighbours = grid_neighbours(design.form, design.rows(), design.columns);
}

void find_regions(Design& design, int line) {
  design.regions = regions_of(design.cells, design.cells.colours);
  const int count = design.regions.graph.size();
  if (count == 0) throw InputError(line, "the board has no coloured cell");
  if (count > most_regions) {
    throw InputError(
        line, fmt::format("the board has {} regions; a level has {} at most", count, most_regions));
  }
}

}  // namespace parproof::kami
