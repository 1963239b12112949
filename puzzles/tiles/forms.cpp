#include "forms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::tiles {
namespace {

using Words = std::vector<std::string_view>;
using Rows = std::vector<toolkit::GridRow>;

constexpr std::string_view tile_gaps = ",;\"'[](){}|/";

/// 0 when so many tiles are no square board.
int square_side(std::size_t tiles) {
  for (std::size_t side = 2; side <= most_side; ++side) {
    if (tiles == side * side) return static_cast<int>(side);
  }
  return 0;
}

Rows in_rows(std::span<const std::string_view> words, std::size_t columns, int line) {
  Rows rows;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (index % columns == 0) rows.push_back({line});
    rows.back().cells.push_back(words[index]);
  }
  return rows;
}

/// One character a tile, with `a` for 10.
Words letters_of(std::string_view word) {
  static constexpr auto numbers = std::to_array<std::string_view>(
      {"10", "11", "12", "13", "14", "15", "16", "17", "18", "19", "20", "21", "22", "23", "24"});
  Words letters;
  for (std::size_t index = 0; index < word.size(); ++index) {
    const int beyond_nine = (word[index] | ' ') - 'a';
    const bool is_letter =
        word[index] >= 'A' && beyond_nine >= 0 && beyond_nine < std::ssize(numbers);
    letters.push_back(is_letter ? numbers[beyond_nine] : word.substr(index, 1));
  }
  return letters;
}

/// Tiles differ, but for a slip. The letters of other words do not, or are no tiles.
bool is_board_word(std::string_view word) {
  if (square_side(word.size()) == 0) return false;
  std::set<int> tiles;
  for (const std::string_view letter : letters_of(word)) {
    if (const auto tile = tile_in(letter); tile && *tile < std::ssize(word)) tiles.insert(*tile);
  }
  return tiles.size() + (word.size() > 4 ? 1 : 0) >= word.size();
}

/// `3`, `3 4` or `3x4`, in the order in which they stand.
std::optional<Grid> size_in(std::string_view text) {
  const Words words = split_words(text, "xX,;\"");
  if (words.empty() || words.size() > 2) return std::nullopt;
  const auto first = toolkit::parse_whole(words.front());
  const auto second = toolkit::parse_whole(words.back());
  const auto is_side = [](std::optional<int> side) { return side > 1 && side < 100; };
  if (!is_side(first) || !is_side(second)) return std::nullopt;
  return Grid{*first, *second};
}

/// `WIDTHxHEIGHT:TILES`. With a blank after the colon, what stands before it is only a name.
std::optional<Written> game_id_on(const Line& line) {
  const Words words = split_words(line.text, ",;\"");
  const auto first = std::ranges::find_if(words, [](std::string_view word) {
    return word.find('x') < word.find(':') && word.find(':') < word.size() - 1;
  });
  if (first == words.end()) return std::nullopt;
  const std::optional<Grid> size = size_in(first->substr(0, first->find(':')));
  Words tiles(first, words.end());
  tiles[0].remove_prefix(tiles[0].find(':') + 1);
  if (!size || std::ssize(tiles) != size->size()) return std::nullopt;
  return Written{in_rows(tiles, size->rows, line.number),
                 first == words.begin() ? "" : spanning(words[0], first[-1]), true};
}

/// The last words of a line, if enough of them pass a test to make a square.
std::optional<Written> row_on(const Words& words, int line, const auto& is_tile) {
  std::size_t count = 0;
  while (count < words.size() && is_tile(words[words.size() - 1 - count])) ++count;
  // One more is the board's own number.
  const int side = count == 0 ? 0 : std::max(square_side(count), square_side(count - 1));
  if (side <= 2) return std::nullopt;
  const auto first = words.end() - (side * side);
  return Written{in_rows({first, words.end()}, side, line),
                 first == words.begin() ? "" : spanning(words[0], first[-1])};
}

/// Rows end at closing brackets, slashes and bars; or, for want of those, with their lines.
Rows marked_rows(std::span<const Line> lines) {
  Rows rows(1);
  for (const Line& line : lines) {
    for (std::string_view rest = line.text; !rest.empty();) {
      const std::size_t end = std::min(rest.find_first_of("])}/|"), rest.size());
      for (const std::string_view word : split_words(rest.substr(0, end), tile_gaps)) {
        if (rows.back().cells.empty()) rows.back().line = line.number;
        rows.back().cells.push_back(word);
      }
      if (end < rest.size() && !rows.back().cells.empty()) rows.emplace_back();
      if (rows.size() > most_places) throw InputError(line.number, "a board is 5x5 at most");
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
  }
  if (rows.back().cells.empty()) rows.pop_back();
  return rows;
}

/// Spells out rows that are single words, and folds a single row into a square.
Rows unfolded(Rows rows) {
  const auto is_word = [](const toolkit::GridRow& row) {
    return row.cells.size() == 1 && row.cells[0].size() > 1 && row.cells[0].size() <= most_places;
  };
  if (std::ranges::all_of(rows, is_word)) {
    for (toolkit::GridRow& row : rows) row.cells = letters_of(row.cells[0]);
  }
  if (rows.size() != 1 || square_side(rows[0].cells.size()) == 0) return rows;
  return in_rows(rows[0].cells, square_side(rows[0].cells.size()), rows[0].line);
}

Rows rows_in(std::span<const Line> lines) {
  const bool is_marked = std::ranges::any_of(lines, [](const Line& line) {
    return line.text.find_first_of("])}/|") != std::string_view::npos;
  });
  return unfolded(is_marked ? marked_rows(lines)
                            : toolkit::split_grid(lines, "a board is 5x5 at most"));
}

Words words_in(const Rows& rows) {
  Words words;
  for (const toolkit::GridRow& row : rows)
    words.insert(words.end(), row.cells.begin(), row.cells.end());
  return words;
}

/// Princeton's form. The first row of a board with two columns looks like a size too, but its
/// numbers do not come again.
std::optional<Written> board_below_size(std::span<const Line> lines) {
  const std::optional<Grid> size = size_in(lines[0].text);
  if (!size || lines.size() == 1) return std::nullopt;
  Rows rows = rows_in(lines.subspan(1));
  const Words words = words_in(rows);
  const bool is_pair = split_words(lines[0].text, tile_gaps).size() == 2;
  const bool comes_again = std::ranges::count(words, size->rows, tile_in) != 0;
  if (is_pair && !rows.empty() && rows[0].cells.size() == 2 && !comes_again) return std::nullopt;
  if (std::ssize(words) != size->size()) {
    // `102` above `345` and `678` is a row.
    if (!is_pair && lines[0].text.size() > 1 && parse_integer(lines[0].text)) return std::nullopt;
    toolkit::check_row_widths(rows, "tile");
    if (is_pair && rows.size() > 1 && !comes_again) return std::nullopt;
    throw InputError(lines[0].number,
                     fmt::format("a board of this size has {} tiles, but {} follow", size->size(),
                                 words.size()));
  }
  if (std::ssize(rows) != size->rows && std::ssize(rows) != size->columns)
    rows = in_rows(words, size->columns, lines[1].number);
  return Written{std::move(rows), "", true};
}

}  // namespace

std::optional<int> tile_in(std::string_view word) {
  if (const auto number = toolkit::parse_whole(word)) return number == -1 ? 0 : number;
  constexpr auto blanks = std::to_array<std::string_view>(
      {"", "-", "-1", ".", "_", "__", "--", "x", "*", "none", "null"});
  return find_word(blanks, plain_punctuation(word)) ? std::optional(0) : std::nullopt;
}

std::optional<Written> board_on(const Line& line) {
  const Words words = split_words(line.text, ",;\"");
  if (words.empty()) return std::nullopt;
  if (auto id = game_id_on(line)) return id;
  if (auto plain = row_on(words, line.number, parse_integer)) return plain;
  if (auto with_blank = row_on(words, line.number, tile_in)) return with_blank;
  if (words.back().size() > 4 && is_board_word(words.back())) {
    return Written{unfolded({{line.number, {words.back()}}}),
                   words.size() == 1 ? "" : spanning(words[0], words[words.size() - 2])};
  }
  const std::size_t open = line.text.find_first_of("[({");
  const std::string_view tiles = line.text.substr(open == std::string_view::npos ? 0 : open);
  if (std::ranges::count(tiles, '[') != std::ranges::count(tiles, ']') ||
      split_words(tiles, tile_gaps).size() > most_places)
    return std::nullopt;
  const Rows marked = marked_rows(std::array{Line{line.number, tiles, tiles}});
  Written written{unfolded(marked), trim(line.text.substr(0, line.text.size() - tiles.size()))};
  written.name = trim(written.name.substr(0, written.name.find_first_of(":=,;")));
  const Words all = words_in(written.rows);
  if (written.rows.size() < 2 || (marked.size() == 1 && all.size() == 4) ||
      !std::ranges::all_of(all, [](std::string_view word) { return tile_in(word).has_value(); }))
    return std::nullopt;
  return written;
}

Written board_in(std::span<const Line> lines) {
  if (lines.empty()) throw InputError(1, "the board is missing");
  if (auto sized = board_below_size(lines)) return *sized;
  const std::string_view first = lines[0].text;
  if (lines.size() == 1 && size_in(first.substr(0, first.find(':')))) {
    throw InputError(
        lines[0].number,
        "expected a tile for each place of this size, as in 2x2:1,2,0,3; a random seed "
        "names no board, so copy the game's ID");
  }
  if (lines.size() == 1 && first.size() == 8 && is_board_word("0" + std::string(first))) {
    throw InputError(
        lines[0].number,
        "the blank is missing; if a spreadsheet dropped a first 0, format its column as text");
  }
  return {rows_in(lines)};
}

Grid grid_of(const Written& written) {
  if (written.rows.empty()) throw InputError(1, "the board is missing");
  toolkit::check_row_widths(written.rows, "tile");
  const Grid grid{static_cast<int>(written.rows.size()),
                  static_cast<int>(written.rows[0].cells.size())};
  const auto [least, most] = std::minmax(grid.rows, grid.columns);
  if (least >= 2 && most <= most_side) return grid;
  throw InputError(written.rows[0].line,
                   fmt::format("a board is from 2x2 to 5x5, not {}x{}", grid.rows, grid.columns));
}

Cells tiles_of(const Written& written) {
  const auto size = static_cast<int>(words_in(written.rows).size());
  Cells tiles;
  for (const auto& [line, words] : written.rows) {
    for (const std::string_view word : words) {
      const int tile = tile_in(word).value_or(-1);
      if (tile < 0 || tile >= size)
        throw InputError(
            line, fmt::format("expected a tile from 0 to {}, not {}", size - 1, in_quotes(word)));
      if (std::ranges::count(tiles, tile) != 0)
        throw InputError(line, fmt::format("tile {} is there twice", tile));
      tiles.push_back(static_cast<std::uint16_t>(tile));
    }
  }
  return tiles;
}

}  // namespace parproof::tiles
