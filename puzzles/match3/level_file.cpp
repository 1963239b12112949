#include "level_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "notation.hpp"
#include "parproof/toolkit/grid_file.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::match3 {
namespace {

constexpr int most_moves = 1000;
constexpr std::size_t most_queue_letters = 65'535;
constexpr std::array<std::string_view, 6> setting_names = {"queue", "refill", "table",
                                                           "moves", "target", "size"};
constexpr std::array<std::string_view, 2> table_names = {"king", "basic"};

void apply_setting(Design& design, const toolkit::Setting& setting) {
  const auto& [key, text, line] = setting;
  if (key == "queue") {
    std::string letters;
    for (const std::string_view word : toolkit::setting_words(text)) letters += word;
    design.setup.queue = checked_queue(letters, line);
  } else if (key == "refill") {
    setting.expect(same_word(text, "random"), "random");
    design.setup.queue.clear();
  } else if (key == "table") {
    design.setup.table = setting.among(table_names) == 0 ? Table::king : Table::basic;
  } else if (key == "moves") {
    design.moves = setting.whole(0, most_moves);
  } else if (key == "target") {
    design.target = {parse_integer(text), parse_cube(text)};
    setting.expect(design.target.cube || design.target.score >= 0 || same_word(text, "none"),
                   "a score or a cube from a0 to c4");
  } else {
    setting.expect(parse_integer(text).has_value(), "one number, since boards are square");
    design.size = checked_size(*parse_integer(text), line);
  }
}

bool is_setting(const Line& line) {
  const std::vector<std::string_view> words = toolkit::setting_words(line.text);
  const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
  return !words.empty() && words[0].size() > 2 && is_letter(words[0][0]) && is_letter(words[0][1]);
}

/// Refuses a board with too many rows.
void add_row(std::vector<Line>& rows, const Line& row) {
  if (rows.size() == most_size) {
    throw InputError(row.number, fmt::format("a board has {} rows at most", most_size));
  }
  rows.push_back(row);
}

std::string target_text(const Target& target) {
  return target.cube ? cube_text(*target.cube) : std::to_string(target.score.value_or(0));
}

}  // namespace

int checked_size(int size, int line) {
  if (size >= least_size && size <= most_size) return size;
  throw InputError(line, fmt::format("a board is from {0}x{0} to {1}x{1}, not {2}x{2}", least_size,
                                     most_size, size));
}

std::string checked_queue(std::string_view letters, int line) {
  if (letters.empty() || letters.size() > most_queue_letters ||
      letters.find_first_not_of("abcABC") != std::string_view::npos) {
    throw InputError(line, fmt::format("a queue is 1 to {} of the letters a, b and c, not {}",
                                       most_queue_letters, in_quotes(letters)));
  }
  std::string queue(letters);
  for (char& letter : queue) letter = static_cast<char>(std::tolower(letter));
  return queue;
}

std::pair<int, Board> read_board(std::span<const Line> lines) {
  std::vector<Line> row_lines;
  for (const Line& line : lines) {
    const std::vector<std::string_view> parts = split_at(line.text, '/');
    for (const std::string_view part : parts) {
      if (!part.empty())
        add_row(row_lines, parts.size() == 1 ? line : Line{line.number, part, part});
    }
  }
  const std::vector<toolkit::GridRow> rows =
      toolkit::split_grid(row_lines, fmt::format("a row has {} cubes at most", most_size));
  if (rows.empty()) throw InputError(0, "the board is empty");
  for (const auto& [line, cells] : rows) {
    const auto unknown = std::ranges::find_if_not(
        cells, [](const auto& cell) { return parse_cube(cell).has_value(); });
    if (unknown == cells.end()) continue;
    throw InputError(line,
                     fmt::format("unknown cube {}; a cube is a, b or c and a level from 0 to 4",
                                 in_quotes(*unknown)));
  }
  toolkit::check_row_widths(rows, "cube");
  if (rows[0].cells.size() != rows.size()) {
    throw InputError(rows.back().line, fmt::format("the board must be square, but it has {} of {}",
                                                   counted(std::ssize(rows), "row"),
                                                   counted(std::ssize(rows[0].cells), "cube")));
  }
  const int size = checked_size(static_cast<int>(rows.size()), rows[0].line);
  Board board;
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      board.put((row * stride) + column, *parse_cube(rows[row].cells[column]));
    }
  }
  return {size, board};
}

LevelFile read_level(const Text& text, const Settings& settings) {
  Design design{.setup = {.seed = settings.seed}};
  toolkit::SettingLines known(header, setting_names);
  const auto check = [](const toolkit::Setting& setting) {
    Design scratch;
    apply_setting(scratch, setting);
  };
  std::vector<Line> rows;
  for (const Line& line : known.level_lines(toolkit::split_at_header(text, header), check)) {
    if (is_setting(line)) {
      apply_setting(design, known.add(line));
    } else {
      add_row(rows, line);
    }
    if (known.all().contains("queue") && known.all().contains("refill")) {
      throw InputError(line.number, "a level has a queue or random refill, not both");
    }
  }
  if (!rows.empty()) {
    const auto [size, board] = read_board(rows);
    if (design.size != 0 && design.size != size) {
      throw InputError(known.line_of("size"), fmt::format("the board's size is {}", size));
    }
    design.size = size;
    design.board = board;
  } else if (design.size == 0) {
    throw InputError(text.lines().empty() ? 1 : text.lines().back().number,
                     "the level has no board; draw one, or ask for a random one with 'size 6'");
  } else {
    design.board = random_board(design.size, settings.seed);
  }
  try {
    for (const auto& [key, value] : settings.options) apply_setting(design, {key, trim(value)});
  } catch (const InputError& error) {
    throw UsageError(error.what());
  }
  if (!design.moves && !design.target.is_set()) design.moves = 1;
  return {design, known.line_of("moves")};
}

std::string write_level(const Design& design) {
  const Setup& setup = design.setup;
  std::string text = fmt::format("{}\n{}\ntable {}\n", header,
                                 setup.queue.empty() ? "refill random" : "queue " + setup.queue,
                                 setup.table == Table::king ? "king" : "basic");
  if (design.moves) text += fmt::format("moves {}\n", *design.moves);
  if (design.target.is_set()) text += fmt::format("target {}\n", target_text(design.target));
  text += board_text(design.size, design.board) + '\n';
  std::ranges::replace(text, '/', '\n');
  return text;
}

std::string describe(const Design& design) {
  const Setup& setup = design.setup;
  return fmt::format("{0}x{0}, {1}, table {2}, {3}{4}", design.size,
                     setup.queue.empty() ? "random refill" : "queue " + in_quotes(setup.queue),
                     setup.table == Table::king ? "king" : "basic",
                     design.moves ? counted(*design.moves, "move") : "any number of moves",
                     design.target.is_set() ? ", target " + target_text(design.target) : "");
}

}  // namespace parproof::match3
