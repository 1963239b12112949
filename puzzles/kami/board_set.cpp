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

/// `WIDTHxHEIGHT:CELLS,LIMIT`, where more parameters may follow the height. A random seed has `#`
/// in place of the colon.
struct GameId {
  int columns;
  int rows;
  std::string_view rest;  ///< From the colon on.
};

std::optional<GameId> game_id_in(std::string_view line) {
  const std::size_t mark = line.find_first_of(":#", line.find('x'));
  if (mark == std::string_view::npos) return std::nullopt;
  const std::string_view size = split_words(line.substr(0, mark), "\"#").back();
  const Words numbers = split_words(size, "xcm");
  const auto is_number = [](std::string_view word) { return parse_integer(word) >= 0; };
  if (numbers.size() < 2 || !std::ranges::all_of(numbers, is_number) || mark + 1 == line.size() ||
      split_words(line.substr(mark)).size() > 2 || line[mark + 1] == ' ')
    return std::nullopt;
  return GameId{*parse_integer(numbers[0]), *parse_integer(numbers[1]), line.substr(mark)};
}

Design board_of(const Words& cells, int columns, int line) {
  Design design{.game = Game::flood, .columns = columns};
  add_cells(design, cells, line);
  design.cells.neighbours = grid_neighbours(Form::squares, design.rows(), columns);
  find_regions(design, line);
  return design;
}

Design read_game_id(const GameId& id, int line) {
  if (id.rest[0] == '#') throw InputError(line, "a random seed names no board; copy the game's ID");
  const Words parts = split_words(id.rest.substr(1), cell_separators);
  const Words cells = cells_in(parts.empty() ? "" : parts[0]);
  if (cells.empty() || std::ssize(cells) != std::int64_t{id.columns} * id.rows ||
      parts.size() > 2) {
    throw InputError(line,
                     fmt::format("expected {}x{} cells in one word, and then a comma and the limit",
                                 id.columns, id.rows));
  }
  Design design = board_of(cells, id.columns, line);
  if (parts.size() == 2) design.limit = toolkit::Setting{"the limit", parts[1], line}.whole(0);
  return design;
}

/// Whether a line has words, other than a board's cells or its rows.
bool is_title(std::string_view line) {
  const Words words = split_words(line, cell_separators);
  const auto is_row = [&](std::string_view word) { return word.size() == words.size(); };
  return is_prose(line) && !game_id_in(line) &&
         (!std::ranges::all_of(words, is_row) || std::ranges::any_of(words, is_colour_word));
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
  if (lines.end() - first > 1 && !game_id_in(first->text) &&
      std::ranges::any_of(first->text, is_letter) && first->text.size() != first[1].text.size() &&
      std::ranges::none_of(first[1].text, is_letter))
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
    if (const auto id = game_id_in(line.text))
      return split_words(id->rest, cell_separators).size() <= 2;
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

bool could_be_rows(std::span<const Line> lines) {
  if (lines.size() < 2) return false;
  const std::size_t columns = cells_in(lines[0].text).size();
  return columns * lines.size() <= most_cells && std::ranges::all_of(lines, [&](const Line& line) {
           return cells_in(line.text).size() == columns && !game_id_in(line.text);
         });
}

bool is_square_board(const Line& line) { return side_of(cells_in(line.text).size()).has_value(); }

Design read_board_rows(std::span<const Line> lines) {
  Design design{.game = Game::flood};
  read_grid(design, lines);
  find_regions(design, lines.empty() ? 1 : lines[0].number);
  return design;
}

Design read_board_line(const Line& line) {
  if (const std::optional<GameId> id = game_id_in(line.text)) return read_game_id(*id, line.number);
  if (is_title(line.text))
    throw InputError(line.number,
                     "this line has words, but a board of a set has one character a cell");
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
  return board_of(cells, *side, line.number);
}

}  // namespace parproof::kami
