#include "level_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "notation.hpp"
#include "parproof/detail/keyword_file.hpp"

namespace parproof::sequence {
namespace {

constexpr std::string_view header = "sequence";
constexpr std::array<std::string_view, 3> setting_names = {"minimum", "perimeter", "metric"};

using Row = detail::GridRow;

bool is_table_row(std::string_view text) { return text.find('|') != std::string_view::npos; }

/// A table's `|---|---|`, which differs from a row of empty squares by its runs of dashes.
bool is_ruling(std::string_view text) {
  return text.find_first_not_of("|+-=: \t") == std::string_view::npos &&
         (text.find("--") != std::string_view::npos ||
          text.find_first_of("+=:") != std::string_view::npos);
}

Row row_of_line(const Line& line) {
  Row row{line.number};
  if (!is_table_row(line.text)) {
    for (const std::string_view cell : detail::row_cells(line.text)) {
      row.cells.push_back(plain_dashes(cell));
    }
    return row;
  }
  for (std::string_view rest = line.text.substr(line.text.starts_with('|') ? 1 : 0);
       !rest.empty();) {
    const std::size_t end = std::min(rest.size(), rest.find('|'));
    row.cells.push_back(plain_dashes(trim(rest.substr(0, end))));
    rest.remove_prefix(std::min(rest.size(), end + 1));
  }
  return row;
}

bool is_blank(const std::string& cell) { return cell.empty() || cell == "."; }

/// Throws `UsageError`.
void apply_setting(Rules& rules, std::string_view key, std::string_view value) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](auto word) { return same_word(word, value); });
  };
  const auto expect = [&](bool met, std::string_view wanted) {
    if (!met) throw UsageError(fmt::format("{} must be {}, not {}", key, wanted, in_quotes(value)));
  };
  if (key == "minimum") {
    rules.minimum = parse_integer(value).value_or(0);
    expect(rules.minimum >= 1, "a whole number from 1");
  } else if (key == "perimeter") {
    rules.perimeter = is_one_of({"yes", "true", "on", "1"});
    expect(rules.perimeter || is_one_of({"no", "false", "off", "0"}), "yes or no");
  } else {
    rules.metric = is_one_of({"drags"}) ? Metric::drags : Metric::steps;
    expect(is_one_of({"steps", "drags"}), "steps or drags");
  }
}

class LevelReader {
 public:
  Design read(const Text& text) {
    for (const Line& line : detail::lines_below_header(text, header)) {
      if (is_ruling(line.text)) continue;
      const std::vector<std::string_view> words = detail::setting_words(line);
      if (!is_table_row(line.text) && !words.empty() && words[0].size() > 2 &&
          std::isalpha(static_cast<unsigned char>(words[0][0])) != 0) {
        read_setting(line.number, words);
      } else {
        add_row(row_of_line(line));
      }
    }
    if (rows_.empty()) {
      throw InputError(text.lines().empty() ? 1 : text.lines().back().number,
                       "the level has no board");
    }
    detail::check_row_widths(rows_, "square");
    strip_perimeter();
    place_pieces();
    return design_;
  }

 private:
  void read_setting(int line, const std::vector<std::string_view>& words) {
    if (same_word(words[0], header)) throw InputError(line, "a file holds only one level");
    const std::string_view key =
        detail::claim_setting(words[0], setting_names, line, setting_lines_);
    if (words.size() != 2 && (words.size() > 2 || key != "perimeter")) {
      throw InputError(line, fmt::format("{} takes one value", key));
    }
    try {
      apply_setting(design_.rules, key, words.size() == 2 ? words[1] : "yes");
    } catch (const UsageError& error) {
      throw InputError(line, error.what());
    }
  }

  static InputError too_large(int line) {
    return {line, fmt::format("the grid is larger than {0}x{0}", most_lines)};
  }

  void add_row(Row row) {
    if (rows_.size() == most_lines + 2) throw too_large(row.line);
    rows_.push_back(std::move(row));
  }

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
    for_each_rim_cell([](const Row& row, const std::string& cell) {
      if (is_blank(cell)) return;
      throw InputError(row.line,
                       parse_integer(cell)
                           ? fmt::format("piece {} is on the perimeter, where none may start", cell)
                           : fmt::format("the perimeter must be blank, not {}", in_quotes(cell)));
    });
    if (setting_lines_.contains("perimeter") && !design_.rules.perimeter) {
      throw InputError(setting_lines_["perimeter"], "the board is drawn with a perimeter");
    }
    design_.rules.perimeter = true;
    rows_ = {rows_.begin() + 1, rows_.end() - 1};
    for (Row& row : rows_) row.cells = {row.cells.begin() + 1, row.cells.end() - 1};
  }

  static int number_in(const std::string& cell, int line) {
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
        const std::string& cell = rows_[row].cells[column];
        if (cell == "-") continue;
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
  std::map<std::string_view, int> setting_lines_;
};

}  // namespace

Recognition recognise_level(const Text& head) {
  if (detail::has_header(head, header)) return Recognition::yes;
  // A table from the design notes has no header, and a game's documents may hold such tables too.
  const bool has_table = std::ranges::any_of(head.lines(), [](const Line& line) {
    return line.text.starts_with('|') && !is_ruling(line.text) &&
           line.text.find_first_not_of("|-0123456789 \t") == std::string_view::npos;
  });
  return has_table ? Recognition::when_named : Recognition::no;
}

Design read_level(const Text& text, const Settings& settings) {
  Design design = LevelReader().read(text);
  for (const auto& [key, value] : settings.options) apply_setting(design.rules, key, value);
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
