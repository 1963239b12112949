#include "level_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "notation.hpp"
#include "parproof/detail/keyword_file.hpp"

namespace parproof::match3 {
namespace {

constexpr int most_moves = 1000;
constexpr std::size_t most_queue_letters = 65'535;
constexpr std::array<std::string_view, 6> setting_names = {"queue", "refill", "table",
                                                           "moves", "target", "size"};

Target parse_target(std::string_view value, int line) {
  const Target target{parse_integer(value), parse_cube(value)};
  if (target.cube || target.score.value_or(-1) >= 0 || same_word(value, "none")) return target;
  throw InputError(line, fmt::format("the target must be a score or a cube from a0 to c4, not {}",
                                     in_quotes(value)));
}

void apply_setting(Design& design, std::string_view key, std::string_view value, int line) {
  const auto expect = [&](bool met, std::string_view wanted) {
    if (met) return;
    throw InputError(line, fmt::format("{} must be {}, not {}", key, wanted, in_quotes(value)));
  };
  if (key == "queue") {
    design.setup.queue = checked_queue(value, line);
  } else if (key == "refill") {
    expect(same_word(value, "random"), "random");
    design.setup.queue.clear();
  } else if (key == "table") {
    expect(same_word(value, "king") || same_word(value, "basic"), "king or basic");
    design.setup.table = same_word(value, "king") ? Table::king : Table::basic;
  } else if (key == "moves") {
    design.moves = parse_integer(value).value_or(-1);
    expect(design.moves >= 0 && design.moves <= most_moves,
           fmt::format("a whole number from 0 to {}", most_moves));
  } else if (key == "target") {
    design.target = parse_target(value, line);
  } else {
    expect(parse_integer(value).has_value(), "one number, since boards are square");
    design.size = checked_size(*parse_integer(value), line);
  }
}

bool is_setting(const std::vector<std::string_view>& words) {
  const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
  return !words.empty() && words[0].size() > 2 && is_letter(words[0][0]) && is_letter(words[0][1]);
}

/// `lines` has the line of each setting so far.
void read_setting(Design& design, std::map<std::string_view, int>& lines, const Line& line) {
  const std::vector<std::string_view> words = detail::setting_words(line);
  if (same_word(words[0], header)) throw InputError(line.number, "a file holds only one level");
  const std::string_view key = detail::claim_setting(words[0], setting_names, line.number, lines);
  if (lines.contains("queue") && lines.contains("refill")) {
    throw InputError(line.number, "a level has a queue or random refill, not both");
  }
  if (words.size() < 2 || (words.size() > 2 && key != "queue")) {
    throw InputError(line.number, fmt::format("{} takes one value", key));
  }
  std::string value;
  for (const std::string_view word : std::span(words).subspan(1)) value += word;
  apply_setting(design, key, value, line.number);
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
  std::vector<detail::GridRow> rows;
  for (const Line& line : lines) {
    for (std::string_view rest = line.text; !rest.empty();) {
      const std::size_t end = std::min(rest.size(), rest.find('/'));
      const std::vector<std::string_view> cells = detail::row_cells(rest.substr(0, end));
      if (rows.size() == most_size) {
        throw InputError(line.number, fmt::format("a board has {} rows at most", most_size));
      }
      rows.push_back({line.number, {cells.begin(), cells.end()}});
      rest.remove_prefix(std::min(rest.size(), end + 1));
    }
  }
  if (rows.empty()) throw InputError(0, "the board is empty");
  for (const auto& [line, cells] : rows) {
    const auto unknown = std::ranges::find_if_not(
        cells, [](const auto& cell) { return parse_cube(cell).has_value(); });
    if (unknown == cells.end()) continue;
    throw InputError(line,
                     fmt::format("unknown cube {}; a cube is a, b or c and a level from 0 to 4",
                                 in_quotes(*unknown)));
  }
  detail::check_row_widths(rows, "cube");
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
  std::map<std::string_view, int> setting_lines;
  std::vector<Line> rows;
  for (const Line& line : detail::lines_below_header(text, header)) {
    if (is_setting(detail::setting_words(line))) {
      read_setting(design, setting_lines, line);
    } else {
      rows.push_back(line);
    }
  }
  if (!rows.empty()) {
    const auto [size, board] = read_board(rows);
    if (design.size != 0 && design.size != size) {
      throw InputError(setting_lines["size"], fmt::format("the board's size is {}", size));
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
    for (const auto& [key, value] : settings.options) apply_setting(design, key, value, 0);
  } catch (const InputError& error) {
    throw UsageError(error.what());
  }
  if (!design.moves && !design.target.is_set()) design.moves = 1;
  return {design, setting_lines["moves"]};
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
