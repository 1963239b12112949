#include "level_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <map>

#include "parproof/errors.hpp"

namespace parproof::kami {
namespace {

using Words = std::vector<std::string_view>;

/// What a spreadsheet may put between and around cells.
constexpr std::string_view cell_separators = ",;\"";
/// Titles and comments may take this many lines above the header.
constexpr std::size_t most_title_lines = 40;
constexpr std::array forms = {Form::graph, Form::squares, Form::triangles};

struct Header {
  std::size_t index;
  Game game;
  /// Missing if it is misspelt.
  std::optional<Form> form;
};

std::optional<Header> find_header(const Text& text) {
  std::optional<Header> faulty;
  for (std::size_t index = 0; index < std::min(text.lines().size(), most_title_lines); ++index) {
    const std::string_view line = text.lines()[index].text;
    const Words words = split_words(line.substr(0, line.find('#')), ",;:\"");
    for (const Game game : {Game::kami, Game::flood}) {
      if (words.empty() || words.size() > 2 || !same_word(words[0], name_of(game))) continue;
      for (const Form form : forms) {
        if (same_word(words.back(), name_of(form))) return Header{index, game, form};
      }
      if (index == 0) faulty = Header{index, game, std::nullopt};
    }
  }
  return faulty;
}

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/// A row's characters, without any separators.
Words cells_in(std::string_view row) {
  Words cells;
  cells.reserve(row.size());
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

/// Whether a line has a word of several characters after its first word, which no row has.
bool is_prose(std::string_view line) {
  const Words words = split_words(line, cell_separators);
  return words.size() > 1 &&
         cells_in(line.substr(words[1].data() - line.data())).size() >= words.size();
}

bool is_comment(std::string_view line) { return line.starts_with('#') || line.starts_with("//"); }

/// Drops a comment that follows the content of a line.
std::string_view before_comment(std::string_view line) {
  const std::size_t mark = line.find(" #");
  const bool has_one = mark != std::string_view::npos && is_prose(line.substr(mark));
  return has_one ? trim(line.substr(0, mark)) : line;
}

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
    throw InputError(line, fmt::format("the board has more than {} cells", most_cells));
  }
  for (const std::string_view cell : cells) {
    if (std::iscntrl(static_cast<unsigned char>(cell[0])) != 0) {
      throw InputError(line, "a control character cannot be a colour");
    }
    design.cells.colours.push_back(cell == "." ? std::int8_t{blank}
                                               : colour_named(design, cell, line));
  }
}

void read_grid(Design& design, std::span<const Line> rows) {
  for (const Line& row : rows) {
    const Words cells = cells_in(row.text);
    if (design.columns == 0) design.columns = static_cast<int>(cells.size());
    if (std::ssize(cells) != design.columns) {
      throw InputError(
          row.number,
          fmt::format("this row has {}, but the one on line {} has {}; write one "
                      "character for each cell, and . for a blank one",
                      counted(std::ssize(cells), "cell"), rows[0].number, design.columns));
    }
    add_cells(design, cells, row.number);
  }
  if (design.columns == 0) return;
  design.cells.neighbours = grid_neighbours(design.form, design.rows(), design.columns);
}

int region_number(std::string_view word, int line) {
  const std::optional<int> number = parse_integer(word);
  if (number && *number >= 0) return *number;
  throw InputError(line,
                   fmt::format("{} is not a region's number; write REGION COLOUR: NEIGHBOURS, "
                               "as in 0 A: 1 2",
                               in_quotes(word)));
}

void read_graph(Design& design, std::span<const Line> lines) {
  struct Entry {
    int line;
    Words words;
  };
  std::map<int, Entry> entries;
  for (const Line& line : lines) {
    if (is_comment(line.text)) continue;
    Words words = split_words(line.text, ",;:\"");
    if (words.empty()) continue;
    const int number = region_number(words[0], line.number);
    const std::size_t colon = line.text.find(':');
    if (words.size() < 2 || words[1] == "." || words[1].find('=') != std::string_view::npos ||
        (colon != std::string_view::npos && words[1].data() > line.text.data() + colon)) {
      throw InputError(line.number,
                       fmt::format("region {} needs a colour, as in {} A: 1 2", number, number));
    }
    const auto [entry, is_new] = entries.try_emplace(number, Entry{line.number, std::move(words)});
    if (!is_new) {
      throw InputError(line.number,
                       fmt::format("region {} is already on line {}", number, entry->second.line));
    }
    if (entries.size() > most_cells) {
      throw InputError(line.number, fmt::format("the graph has more than {} lines", most_cells));
    }
  }
  for (const auto& [number, entry] : entries) design.numbers.push_back(number);
  design.cells.neighbours.resize(entries.size());
  for (const auto& [number, entry] : entries) {
    const int cell = design.cells.size();
    design.cells.colours.push_back(colour_named(design, entry.words[1], entry.line));
    for (const std::string_view word : std::span(entry.words).subspan(2)) {
      const int wanted = region_number(word, entry.line);
      if (!entries.contains(wanted)) {
        throw InputError(entry.line,
                         fmt::format("there is no region {} to be a neighbour", wanted));
      }
      const auto other = std::ranges::lower_bound(design.numbers, wanted) - design.numbers.begin();
      if (other == cell) continue;
      design.cells.neighbours[cell].push_back(static_cast<int>(other));
      design.cells.neighbours[other].push_back(cell);
    }
  }
  for (std::vector<int>& list : design.cells.neighbours) {
    std::ranges::sort(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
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

/// What follows `keyword` on a line that starts with it.
std::optional<std::string_view> value_after(std::string_view keyword, std::string_view line) {
  constexpr std::string_view gaps = ",;:=\"";
  const Words words = split_words(line, gaps);
  if (words.size() < 2 || !same_word(words[0], keyword)) return std::nullopt;
  return std::string_view(words[1].data(), words.back().data() + words.back().size());
}

void read_limit(LevelFile& file, std::string_view value, int line) {
  if (file.design.limit) {
    throw InputError(line, fmt::format("the limit is already on line {}", file.limit_line));
  }
  file.design.limit = parse_integer(value);
  file.limit_line = line;
  if (file.design.limit.value_or(-1) < 0) {
    throw InputError(line,
                     fmt::format("the limit must be a number of moves, not {}", in_quotes(value)));
  }
}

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

std::optional<Game> game_in_header(const Text& head) {
  const std::optional<Header> header = find_header(head);
  if (!header) return std::nullopt;
  return header->game;
}

LevelFile read_level(const Text& text, Game game) {
  if (text.lines().empty()) throw InputError(1, "the file is empty");
  const std::optional<Header> header = find_header(text);
  LevelFile file{.design = {.game = game},
                 .first_line = text.lines()[header ? header->index : 0].number};
  if (!header || !header->form) {
    throw InputError(
        file.first_line,
        fmt::format("a level starts with '{0} graph', '{0} squares' or '{0} triangles', not {1}",
                    name_of(game), in_quotes(text.lines()[0].text)));
  }
  Design& design = file.design;
  design.form = *header->form;

  std::vector<Line> body;
  std::optional<Line> origin;
  // A limit may also stand above the header, among the titles that are passed over.
  for (Line line : text.lines()) {
    if (is_comment(line.text) && is_prose(line.text)) continue;
    line.text = before_comment(line.text);
    if (const auto limit = value_after("limit", line.text)) {
      read_limit(file, *limit, line.number);
    } else if (const auto place = value_after("origin", line.text)) {
      origin = {line.number, *place, line.raw};
    } else if (line.number > file.first_line) {
      body.push_back(line);
    }
  }
  if (design.form == Form::graph) {
    read_graph(design, body);
  } else {
    read_grid(design, body);
  }
  find_regions(design, file.first_line);
  if (!origin || game != Game::flood) return file;
  try {
    design.origin = find_origin(design, origin->text, origin->number);
  } catch (const UsageError& error) {
    throw InputError(origin->number, error.what());
  }
  return file;
}

std::vector<Line> board_lines(const Text& text) {
  std::vector<Line> lines;
  for (Line line : text.lines()) {
    if (is_comment(line.text) && is_prose(line.text)) continue;
    line.text = before_comment(line.text);
    if (!lines.empty() || !is_title(line.text)) lines.push_back(line);
  }
  return lines;
}

bool looks_like_board_set(const Text& head) {
  const std::vector<Line> lines = board_lines(head);
  const auto is_board = [](const Line& line) {
    const auto is_cell = [](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter == '.';
    };
    return line.text.size() >= 4 && side_of(line.text.size()) &&
           std::ranges::all_of(line.text, is_cell);
  };
  // A short word further down is more likely a line of some other format.
  const auto is_long_board = [&](const Line& line) {
    return line.text.size() >= 25 && is_board(line);
  };
  const auto first = std::span(lines).first(std::min<std::size_t>(lines.size(), 3));
  return !first.empty() && (is_board(first[0]) || std::ranges::any_of(first, is_long_board));
}

Design read_board_line(const Line& line) {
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

int find_origin(const Design& design, std::string_view place, int line) {
  if (same_word(place, "top-left")) return 0;
  const bool is_centre = same_word(place, "centre") || same_word(place, "center");
  const Words words = split_words(place, cell_separators);
  if (!is_centre && (words.size() != 2 || !parse_integer(words[0]) || !parse_integer(words[1]))) {
    throw UsageError(
        fmt::format("the origin is top-left, centre or ROW,COLUMN, not {}", in_quotes(place)));
  }
  if (design.form == Form::graph)
    throw InputError(line, "a graph floods from its first region, and takes no origin");
  const int row = is_centre ? design.rows() / 2 : *parse_integer(words[0]);
  const int column = is_centre ? design.columns / 2 : *parse_integer(words[1]);
  if (row < 0 || row >= design.rows() || column < 0 || column >= design.columns) {
    throw InputError(line, fmt::format("the origin {},{} is off the board, which ends at {},{}",
                                       row, column, design.rows() - 1, design.columns - 1));
  }
  return (row * design.columns) + column;
}

std::string write_level(const Design& design, const Colouring& colours) {
  std::string text = fmt::format("{} {}\n", name_of(design.game), name_of(design.form));
  if (design.limit) text += fmt::format("limit {}\n", *design.limit);
  if (design.origin != 0) {
    text += fmt::format("origin {},{}\n", design.origin / design.columns,
                        design.origin % design.columns);
  }
  for (int cell = 0; cell < design.cells.size(); ++cell) {
    if (design.form != Form::graph) {
      text += colours[cell] == blank ? std::string_view(".") : design.palette[colours[cell]];
      if ((cell + 1) % design.columns == 0) text += '\n';
      continue;
    }
    text += fmt::format("{} {}:", design.numbers[cell], design.palette[colours[cell]]);
    for (const int next : design.cells.neighbours[cell])
      text += fmt::format(" {}", design.numbers[next]);
    text += '\n';
  }
  return text;
}

}  // namespace parproof::kami
