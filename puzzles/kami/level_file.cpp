#include "level_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "parproof/toolkit/keyword_file.hpp"
#include "rows.hpp"

namespace parproof::kami {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::array forms = {Form::graph, Form::squares, Form::triangles};
constexpr std::array<std::string_view, 3> setting_names = {"limit", "origin", "target"};

struct Header {
  Game game;
  /// Missing if it is misspelt.
  std::optional<Form> form{};
};

std::optional<Header> header_in(const Line& line) {
  const Words words = toolkit::setting_words(line.text.substr(0, line.text.find('#')));
  for (const Game game : {Game::kami, Game::flood}) {
    if (words.empty() || words.size() > 2 || !same_word(words[0], name_of(game))) continue;
    std::optional<Header> header(std::in_place, game);
    for (const Form form : forms) {
      if (same_word(words.back(), name_of(form))) header->form = form;
    }
    return header;
  }
  return std::nullopt;
}

/// A header with a slip counts only on the first line.
toolkit::Sections sections_of(const Text& text) {
  toolkit::Sections sections = toolkit::split_at_header(
      lines_without_comments(text),
      [](const Line& line) { return header_in(line).value_or(Header{}).form.has_value(); });
  if (!sections.header && !sections.body.empty() && header_in(sections.body[0]))
    sections.header = sections.body[0];
  return sections;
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
    std::string_view text;
  };
  constexpr std::string_view gaps = ",;:\"";
  std::map<int, Entry> entries;
  for (const Line& line : lines) {
    if (toolkit::is_comment(line.text)) continue;
    const Words words = split_words(line.text, gaps);
    if (words.empty()) continue;
    const int number = region_number(words[0], line.number);
    const std::size_t colon = line.text.find(':');
    if (words.size() < 2 || words[1] == "." || words[1].find('=') != std::string_view::npos ||
        (colon != std::string_view::npos && words[1].data() > line.text.data() + colon)) {
      throw InputError(line.number,
                       fmt::format("region {} needs a colour, as in {} A: 1 2", number, number));
    }
    const auto [entry, is_new] = entries.try_emplace(number, Entry{line.number, line.text});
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
    const Words words = split_words(entry.text, gaps);
    design.cells.colours.push_back(colour_named(design, words[1], entry.line));
    for (const std::string_view word : std::span(words).subspan(2)) {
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

/// The row and the column, or nothing for the centre.
std::optional<std::array<int, 2>> origin_numbers(const toolkit::Setting& origin) {
  if (same_word(origin.text, "top-left")) return std::array{0, 0};
  if (same_word(origin.text, "centre") || same_word(origin.text, "center")) return std::nullopt;
  const Words words = split_words(origin.text, cell_separators);
  origin.expect(words.size() == 2 && parse_integer(words[0]) && parse_integer(words[1]),
                "top-left, centre or ROW,COLUMN");
  return std::array{*parse_integer(words[0]), *parse_integer(words[1])};
}

void check_setting(const toolkit::Setting& setting) {
  if (setting.key == "limit") std::ignore = setting.whole(0);
  if (setting.key == "origin") std::ignore = origin_numbers(setting);
}

}  // namespace

std::optional<Recognition> recognise_level(const Text& head, Game game) {
  // Every file is asked this several times, and most levels have nothing above their header.
  const auto first = std::ranges::find_if_not(head.lines(), toolkit::is_comment, &Line::text);
  const bool is_on_top = first != head.lines().end() && header_in(*first).value_or(Header{}).form;
  const std::optional<Line> header = is_on_top ? *first : sections_of(head).header;
  if (!header) return std::nullopt;
  return header_in(*header)->game == game ? toolkit::recognition_at(head, header->number)
                                          : Recognition::no;
}

LevelFile read_level(const Text& text, Game game) {
  if (text.lines().empty()) throw InputError(1, "the file is empty");
  toolkit::Sections sections = sections_of(text);
  const Line top = sections.header.value_or(text.lines()[0]);
  if (!sections.header || !header_in(top)->form) {
    throw InputError(
        top.number,
        fmt::format("a level starts with '{0} graph', '{0} squares' or '{0} triangles', not {1}",
                    name_of(game), in_quotes(top.text)));
  }
  LevelFile file{.design = {.game = game, .form = *header_in(top)->form}, .first_line = top.number};
  Design& design = file.design;

  toolkit::SettingLines known(name_of(game), setting_names);
  const auto check = [&](const toolkit::Setting& setting) {
    check_setting(setting);
    // "Target practice" is a title.
    if (setting.key == "target")
      setting.expect(cells_in(setting.text).size() == 1 || is_colour_word(setting.text),
                     "a colour");
  };
  std::vector<Line> body = known.level_lines(std::move(sections), check);
  std::erase_if(body, [&](const Line& line) {
    const std::optional<toolkit::Setting> setting = known.parse(line);
    if (!setting || setting->text.empty()) return false;
    if (known.add(line).key == "limit") design.limit = setting->whole(0);
    return true;
  });
  file.limit_line = known.line_of("limit");
  if (design.form == Form::graph) {
    read_graph(design, body);
  } else {
    read_grid(design, body);
  }
  find_regions(design, file.first_line);
  if (game == Game::flood && known.all().contains("origin"))
    design.origin = find_origin(design, known.all().at("origin"), known.line_of("origin"));
  if (known.all().contains("target"))
    set_target(design, known.all().at("target").text, known.line_of("target"));
  return file;
}

int find_origin(const Design& design, const toolkit::Setting& origin, int line) {
  const std::optional<std::array<int, 2>> numbers = origin_numbers(origin);
  if (design.form == Form::graph) {
    if (numbers == std::array{0, 0}) return 0;
    throw InputError(line, "a graph floods from its first region, and takes no origin");
  }
  const auto [row, column] = numbers.value_or(std::array{design.rows() / 2, design.columns / 2});
  if (row < 0 || row >= design.rows() || column < 0 || column >= design.columns) {
    throw InputError(line, fmt::format("the origin {},{} is off the board, which ends at {},{}",
                                       row, column, design.rows() - 1, design.columns - 1));
  }
  return (row * design.columns) + column;
}

std::string write_level(const Design& design, const Colouring& colours) {
  std::string text = fmt::format("{} {}\n", name_of(design.game), name_of(design.form));
  if (design.limit) text += fmt::format("limit {}\n", *design.limit);
  if (design.target) text += fmt::format("target {}\n", design.palette[*design.target]);
  if (design.origin != 0) {
    text += fmt::format("origin {},{}\n", design.origin / design.columns,
                        design.origin % design.columns);
  }
  const bool has_words = std::ranges::any_of(
      design.palette, [](const std::string& name) { return cells_in(name).size() > 1; });
  for (int cell = 0; cell < design.cells.size(); ++cell) {
    if (design.form != Form::graph) {
      if (has_words && cell % design.columns != 0) text += ',';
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
