#include "level_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "notation.hpp"
#include "parproof/toolkit/grid_file.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::sequence {
namespace {

constexpr std::string_view header = "sequence";
constexpr std::array<std::string_view, 3> setting_names = {"minimum", "perimeter", "metric"};

using Row = toolkit::GridRow;

bool is_table_row(std::string_view text) { return text.find('|') != std::string_view::npos; }

/// A table's `|---|---|`, which differs from a row of empty squares by its runs of dashes.
bool is_ruling(std::string_view text) {
  return text.find_first_not_of("|+-=: \t") == std::string_view::npos &&
         (text.find("--") != std::string_view::npos ||
          text.find_first_of("+=:") != std::string_view::npos);
}

InputError too_large(int line) {
  return {line, fmt::format("the grid is larger than {0}x{0}", most_lines)};
}

Row table_row(const Line& line) {
  std::string_view text = line.text;
  if (text.starts_with('|')) text.remove_prefix(1);
  if (text.ends_with('|')) text.remove_suffix(1);
  Row row{line.number, split_at(text, '|')};
  if (row.cells.size() > most_lines + 2) throw too_large(line.number);
  for (std::string_view& cell : row.cells) cell = trim(cell);
  return row;
}

std::vector<Row> rows_in(std::span<const Line> lines) {
  const std::string message = too_large(0).what();
  if (std::ranges::none_of(lines, is_table_row, &Line::text))
    return toolkit::split_grid(lines, message);
  std::vector<Row> rows;
  for (const Line& line : lines) {
    rows.push_back(is_table_row(line.text) ? table_row(line)
                                           : toolkit::split_grid({&line, 1}, message)[0]);
  }
  return rows;
}

bool is_blank(std::string_view cell) { return cell.empty() || cell == "."; }

/// Whether a spreadsheet's row has an empty cell on its left, and not merely an indentation.
bool has_margin(const Line& line) {
  return line.raw.find_first_of(",;") == 0 ||
         (line.raw.starts_with('\t') && line.raw.ends_with('\t'));
}

bool is_setting(const Line& line) {
  const std::vector<std::string_view> words = toolkit::setting_words(line.text);
  return !is_table_row(line.text) && !words.empty() && words[0].size() > 2 &&
         std::isalpha(static_cast<unsigned char>(words[0][0])) != 0;
}

void apply_setting(Rules& rules, const toolkit::Setting& setting) {
  using Names = std::array<std::string_view, 4>;
  if (setting.key == "minimum") {
    rules.minimum = setting.whole(1);
  } else if (setting.key == "perimeter") {
    rules.perimeter = find_word(Names{"yes", "true", "on", "1"}, setting.text) ||
                      (setting.text.empty() && setting.line != 0);
    setting.expect(rules.perimeter || find_word(Names{"no", "false", "off", "0"}, setting.text),
                   "yes or no");
  } else {
    constexpr std::array<std::string_view, 2> metrics = {"steps", "drags"};
    rules.metric = setting.among(metrics) == 0 ? Metric::steps : Metric::drags;
  }
}

class LevelReader {
 public:
  Design read(const Text& text) {
    const auto check = [](const toolkit::Setting& setting) {
      Rules scratch;
      apply_setting(scratch, setting);
    };
    std::vector<Line> lines;
    for (const Line& line : known_.level_lines(toolkit::split_at_header(text, header), check)) {
      if (is_setting(line)) {
        apply_setting(design_.rules, known_.add(line));
      } else if (!is_ruling(line.text)) {
        if (lines.size() == most_lines + 2) throw too_large(line.number);
        lines.push_back(line);
      }
    }
    if (lines.empty()) {
      throw InputError(text.lines().empty() ? 1 : text.lines().back().number,
                       "the level has no board");
    }
    if (std::ranges::all_of(lines, has_margin) && known_.line_of("perimeter") == 0) {
      throw InputError(lines[0].number,
                       "the empty first column may be a perimeter; add a line 'perimeter yes' or "
                       "'perimeter no'");
    }
    rows_ = rows_in(lines);
    toolkit::check_row_widths(rows_, "square");
    strip_perimeter();
    place_pieces();
    return design_;
  }

 private:
  void for_each_rim_cell(const auto& visit) const {
    for (const Row& row : rows_) {
      const bool whole = &row == &rows_.front() || &row == &rows_.back();
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (whole || column == 0 || column + 1 == row.cells.size()) visit(row, row.cells[column]);
      }
    }
  }

  /// A rim that is mostly blank is meant as the perimeter.
  void strip_perimeter() {
    int balance = 0;
    for_each_rim_cell(
        [&](const Row& /*row*/, const auto& cell) { balance += is_blank(cell) ? 1 : -1; });
    if (balance <= 0 || rows_.size() < 3 || rows_[0].cells.size() < 3) return;
    for_each_rim_cell([](const Row& row, std::string_view cell) {
      if (is_blank(cell)) return;
      throw InputError(row.line,
                       parse_integer(cell)
                           ? fmt::format("piece {} is on the perimeter, where none may start", cell)
                           : fmt::format("the perimeter must be blank, not {}", in_quotes(cell)));
    });
    if (known_.line_of("perimeter") != 0 && !design_.rules.perimeter) {
      throw InputError(known_.line_of("perimeter"), "the board is drawn with a perimeter");
    }
    design_.rules.perimeter = true;
    rows_ = {rows_.begin() + 1, rows_.end() - 1};
    for (Row& row : rows_) row.cells = {row.cells.begin() + 1, row.cells.end() - 1};
  }

  static int number_in(std::string_view cell, int line) {
    if (is_blank(cell)) {
      throw InputError(line,
                       "only a whole ring, the perimeter, may be blank or dotted; write - for an "
                       "empty square");
    }
    const int number = parse_integer(cell).value_or(0);
    if (number >= 1) return number;
    throw InputError(line, fmt::format("expected a number from 1, or - for an empty square, not {}",
                                       in_quotes(cell)));
  }

  void place_pieces() {
    Rules& rules = design_.rules;
    rules.rows = static_cast<int>(rows_.size());
    rules.columns = static_cast<int>(rows_[0].cells.size());
    if (rules.columns > most_lines) throw too_large(rows_[0].line);
    if (rules.rows > most_lines) throw too_large(rows_[most_lines].line);
    std::map<int, Square> squares;
    for (int row = 0; row < rules.rows; ++row) {
      for (int column = 0; column < rules.columns; ++column) {
        std::string_view cell = rows_[row].cells[column];
        if (plain_punctuation(cell) == "-") continue;
        const auto [first, is_new] =
            squares.emplace(number_in(cell, rows_[row].line), square_at(row, column));
        if (is_new) continue;
        throw InputError(rows_[row].line, fmt::format("piece {} is repeated; it is also on line {}",
                                                      cell, rows_[row_of(first->second)].line));
      }
    }
    if (squares.empty()) throw InputError(rows_[0].line, "the board has no pieces");
    for (const auto& [number, square] : squares) {
      if (number != rules.piece_count + 1) {
        throw InputError(rows_[row_of(square)].line,
                         fmt::format("piece {} is missing, although there is a piece {}",
                                     rules.piece_count + 1, number));
      }
      design_.start[rules.piece_count++] = square;
    }
  }

  Design design_;
  std::vector<Row> rows_;
  toolkit::SettingLines known_{header, setting_names};
};

}  // namespace

Recognition recognise_level(const Text& head) {
  if (const auto found = toolkit::recognise_header(head, header); found != Recognition::no)
    return found;
  // A table from the design notes has no header, and a game's documents may hold such tables too.
  const bool has_table = std::ranges::any_of(head.lines(), [](const Line& line) {
    return line.text.starts_with('|') && !is_ruling(line.text) &&
           line.text.find_first_not_of("|-0123456789 \t") == std::string_view::npos;
  });
  return has_table ? Recognition::when_named : Recognition::no;
}

Design read_level(const Text& text, const Settings& settings) {
  Design design = LevelReader().read(text);
  for (const auto& [key, value] : settings.options) apply_setting(design.rules, {key, trim(value)});
  return design;
}

std::string write_level(const Rules& rules, const Pieces& pieces) {
  const bool in_grid = std::all_of(pieces.begin(), pieces.begin() + rules.piece_count,
                                   [&](Square square) { return rules.in_grid(square); });
  return fmt::format("{}\nminimum {}\n{}{}{}\n", header, rules.minimum,
                     rules.perimeter ? "perimeter\n" : "",
                     rules.metric == Metric::drags ? "metric drags\n" : "",
                     board_text(rules, pieces, in_grid ? 0 : 1, '\n'));
}

}  // namespace parproof::sequence
