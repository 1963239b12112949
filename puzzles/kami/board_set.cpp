#include "board_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "parproof/toolkit/keyword_file.hpp"
#include "rows.hpp"

namespace parproof::kami {
namespace {

using Words = std::vector<std::string_view>;

/// Whether a line has words, other than a board's cells or its rows.
bool is_title(std::string_view line) {
  const Words words = split_words(line, cell_separators);
  const auto is_row = [&](std::string_view word) { return word.size() == words.size(); };
  return is_prose(line) && !std::ranges::all_of(words, is_row);
}

std::optional<int> side_of(std::size_t cells) {
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(cells)));
  if (side * side != cells) return std::nullopt;
  return static_cast<int>(side);
}

}  // namespace

std::vector<Line> board_lines(const Text& text) {
  std::vector<Line> lines = lines_without_comments(text);
  std::erase_if(lines, [](const Line& line) { return toolkit::is_comment(line.text); });
  auto first = std::ranges::find_if_not(lines, is_title, &Line::text);
  // One word is a title too, or a spreadsheet's heading, above boards that have no letters.
  const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
  if (lines.end() - first > 1 && std::ranges::any_of(first->text, is_letter) &&
      first->text.size() != first[1].text.size() && std::ranges::none_of(first[1].text, is_letter))
    ++first;
  lines.erase(lines.begin(), first);
  return lines;
}

bool looks_like_board_set(const Text& head) {
  const std::vector<Line> lines = board_lines(head);
  const auto is_board = [](const Line& line, std::size_t least) {
    const auto is_cell = [](std::string_view cell) {
      return std::isalnum(static_cast<unsigned char>(cell[0])) != 0 || cell == ".";
    };
    const Words cells = cells_in(line.text);
    const bool is_spaced = cells.size() != line.text.size();
    return cells.size() >= std::max<std::size_t>(least, is_spaced ? 9 : 4) &&
           side_of(cells.size()) && !is_title(line.text) && std::ranges::all_of(cells, is_cell);
  };
  // A short word further down is more likely a line of some other format.
  const auto is_long_board = [&](const Line& line) { return is_board(line, 25); };
  const auto first = std::span(lines).first(std::min<std::size_t>(lines.size(), 3));
  return !first.empty() && (is_board(first[0], 0) || std::ranges::any_of(first, is_long_board));
}

Design read_board_line(const Line& line) {
  if (line.text.find_first_of(".,") == 1 && line.text.find("E+") != std::string_view::npos) {
    throw InputError(
        line.number,
        "a spreadsheet has turned this board into a number; format its column as text");
  }
  const Words cells = cells_in(line.text);
  const std::optional<int> side = side_of(cells.size());
  if (!side) {
    throw InputError(line.number, fmt::format("{} cells do not make a square board", cells.size()));
  }
  Design design{.game = Game::flood, .columns = *side};
  add_cells(design, cells, line.number);
  design.cells.neighbours = grid_neighbours(Form::squares, *side, *side);
  find_regions(design, line.number);
  return design;
}

}  // namespace parproof::kami
