#include "rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::kami {
namespace {

using Words = std::vector<std::string_view>;

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace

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
