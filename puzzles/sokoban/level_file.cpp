#include "level_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "parproof/toolkit/keyword_file.hpp"
#include "run_lengths.hpp"

namespace parproof::sokoban {

namespace {

constexpr std::string_view written_cells = "#@+$*. -_pPbB|";
constexpr std::string_view usual_cells = "#@+$*.   @+$*|";

/// What a small file may grow to through run lengths.
constexpr std::size_t most_expanded_bytes = std::size_t{32} << 20;

/// A line, with its cells if it holds nothing else.
struct Row {
  const Line* line;
  std::optional<std::string> cells;

  [[nodiscard]] bool has_wall() const { return cells && cells->find('#') != std::string::npos; }
  [[nodiscard]] bool has_pusher() const {
    return cells && cells->find_first_of("@+") != std::string::npos;
  }
  [[nodiscard]] bool is_whole_board() const {
    return has_pusher() && cells->find('|') != std::string::npos;
  }
  [[nodiscard]] bool has_slip() const {
    return !cells && line->text.starts_with('#') && line->text.ends_with('#');
  }
};

Row row_of(const Line& line) {
  const std::string_view indent(line.raw.data(), line.text.data());
  std::string text;
  for (const char byte : indent)
    text.append(byte == '\t' ? 8 : byte == '"' || (byte & 0xC0) == 0x80 ? 0 : 1, ' ');
  text += trim(line.text.substr(0, line.text.find(';')));
  // Web pages keep a board's spaces by making them non-breaking.
  for (std::size_t place = 0; (place = text.find("\u00A0", place)) != std::string::npos;)
    text.replace(place, 2, " ");
  Row row{&line, line.text.starts_with(';')
                     ? std::nullopt
                     : expand_runs(text, written_cells, 2 * most_side * most_side)};
  if (row.cells)
    std::ranges::transform(*row.cells, row.cells->begin(),
                           [](char cell) { return usual_cells[written_cells.find(cell)]; });
  return row;
}

/// The lines from one row to the next: 1, unless the whole file is spaced out.
int row_spacing(const std::vector<Row>& rows) {
  int spacing = INT_MAX;
  for (std::size_t index = 1; index < rows.size(); ++index) {
    if (rows[index - 1].has_wall() && rows[index].has_wall())
      spacing = std::min(spacing, rows[index].line->number - rows[index - 1].line->number);
  }
  return spacing == INT_MAX ? 1 : spacing;
}

/// How many of the first rows make one board; 0 if the first is text. A row without a wall counts
/// if it has a box on a goal, or lies between others.
std::size_t board_length(std::span<const Row> rows, int spacing) {
  const auto is_edge = [](const Row& row) {
    return row.has_wall() || (row.cells && trim(*row.cells).starts_with('*'));
  };
  if (!is_edge(rows[0])) return 0;
  std::size_t length = 1;
  for (std::size_t index = 1; index < rows.size(); ++index) {
    const Row& row = rows[index];
    if (row.line->number - rows[index - 1].line->number > spacing ||
        (!row.cells && !row.has_slip()))
      break;
    if (row.is_whole_board() && rows[index - 1].is_whole_board()) break;
    if (is_edge(row) || row.has_slip()) length = index + 1;
  }
  // A line of walls or stars alone only sets other things apart.
  const bool is_rule = length == 1 && rows[0].cells->find_first_of("@+$.|") == std::string::npos;
  return is_rule ? 0 : length;
}

Entry entry_of(std::span<const Row> rows) {
  Entry entry;
  std::size_t margin = std::string::npos;
  for (const Row& row : rows) {
    if (!row.cells) {
      const std::string_view text = row.line->text;
      const std::string_view odd =
          text.substr(std::min(text.find_first_not_of(written_cells), text.size()));
      entry.error =
          InputError(row.line->number,
                     fmt::format("this row has something other than # @ + $ * . and floor, at {}",
                                 in_quotes(odd)));
      continue;
    }
    const std::string_view cells =
        std::string_view(*row.cells)
            .substr(0, row.cells->size() - (row.cells->ends_with('|') ? 1 : 0));
    for (const std::string_view part : split_at(cells, '|')) {
      if (entry.rows.empty() && trim(part).empty()) continue;
      entry.rows.emplace_back(part.substr(0, part.find_last_not_of(' ') + 1));
      entry.lines.push_back(row.line->number);
      margin = std::min(margin, part.find_first_not_of(' '));
    }
  }
  while (!entry.rows.empty() && entry.rows.back().empty()) entry.rows.pop_back();
  for (std::string& row : entry.rows) row.erase(0, margin);
  return entry;
}

std::string_view without_marks(std::string_view text) {
  return trim(text.substr(std::min(text.find_first_not_of(";:"), text.size())));
}

/// What follows `KEY:`, if the line begins so.
std::optional<std::string_view> value_of(const Line& line, std::string_view key) {
  const std::string_view text = without_marks(line.text);
  const std::size_t colon = text.find_first_of(":=");
  if (colon == std::string_view::npos || !same_word(trim(text.substr(0, colon)), key))
    return std::nullopt;
  return trim(text.substr(colon + 1));
}

/// The number in `; 12` or `Level 12`; empty for any other line.
std::string_view numbering_of(const Line& line) {
  const std::vector<std::string_view> words = split_words(without_marks(line.text));
  const bool fits = words.size() == 1 || (words.size() == 2 && same_word(words[0], "level"));
  return fits && parse_integer(words.back()) ? words.back() : "";
}

/// Of the last two lines before a board, a number; or else the last, unless it says something else.
std::string_view title_before(std::span<const Line> lines) {
  if (lines.empty()) return {};
  for (std::size_t back = 1; back <= std::min<std::size_t>(2, lines.size()); ++back) {
    if (const std::string_view number = numbering_of(lines[lines.size() - back]); !number.empty())
      return number;
  }
  const std::string_view last = lines.back().text;
  return last.find(':') != std::string_view::npos || read_moves(last) ? "" : without_marks(last);
}

bool mentions(std::string_view text, std::string_view word) {
  return std::ranges::any_of(split_words(text, ":;/()"),
                             [&](std::string_view each) { return same_word(each, word); });
}

/// Lines of moves that follow one another are one note. A saved game need not solve its level, and
/// a short word with no label may be a title, such as "Dull".
void read_notes(std::span<const Line> lines, int spacing, Entry& entry) {
  constexpr std::size_t longest_word = 12;
  const auto holds_moves = [](std::string_view text) {
    return text.find_first_not_of("lurdLURD0123456789() \t") == std::string_view::npos &&
           text.find_first_of("lurdLURD") != std::string_view::npos;
  };
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const Line& first = lines[index];
    const bool is_labelled = mentions(first.text, "solution");
    const std::string_view label = is_labelled || index == 0 ? first.text : lines[index - 1].text;
    std::string text(is_labelled ? first.text.substr(first.text.rfind(':') + 1) : first.text);
    if (!holds_moves(text)) continue;
    for (; index + 1 < lines.size() && lines[index + 1].number - lines[index].number <= spacing &&
           holds_moves(lines[index + 1].text);
         ++index)
      text += lines[index + 1].text;
    const std::optional<std::string> letters = read_moves(text);
    Note& note = entry.notes.emplace_back(Note{first.number});
    note.claims_to_solve =
        mentions(label, "solution") ||
        (text.size() > longest_word && !mentions(label, "snapshot") && !mentions(label, "saved"));
    if (!letters) note.moves = {text};
    for (const char letter : letters.value_or("")) note.moves.emplace_back(1, letter);
  }
}

void read_settings(std::span<const Line> lines, Entry& entry) {
  for (const Line& line : lines) {
    if (const auto title = value_of(line, "title")) entry.title = *title;
    try {
      if (const auto metric = value_of(line, "metric"))
        entry.metric = read_metric(*metric, line.number);
    } catch (const InputError& error) {
      entry.error = error;
    }
  }
}

}  // namespace

std::vector<Entry> read_collection(const Text& text) {
  std::vector<Row> rows;
  std::size_t bytes = 0;
  const auto charge = [&](std::size_t more, int line) {
    bytes += more;
    if (bytes > most_expanded_bytes)
      throw InputError(line, "the file is too large when its run lengths are written out");
  };
  for (const Line& line : text.lines())
    charge(rows.emplace_back(row_of(line)).cells.value_or("").size(), line.number);
  const int spacing = row_spacing(rows);

  // The text before the first board, and then that after each.
  std::vector<std::vector<Line>> texts(1);
  std::vector<Entry> entries;
  for (std::span<const Row> rest = rows; !rest.empty();) {
    const std::size_t length = board_length(rest, spacing);
    if (length == 0) {
      texts.back().push_back(*rest[0].line);
    } else {
      entries.push_back(entry_of(rest.first(length)));
      toolkit::check_level_count(entries.size());
      texts.emplace_back();
    }
    rest = rest.subspan(std::max<std::size_t>(length, 1));
  }

  Entry whole_file;
  read_settings(texts[0], whole_file);
  if (whole_file.error) throw InputError(*whole_file.error);
  const bool numbers_follow = !texts.back().empty() && !numbering_of(texts.back()[0]).empty();
  for (std::size_t index = 0; index < entries.size(); ++index) {
    Entry& entry = entries[index];
    const std::vector<Line>& after = texts[index + 1];
    entry.metric = whole_file.metric;
    entry.title = !numbers_follow ? title_before(texts[index])
                  : after.empty() ? ""
                                  : numbering_of(after[0]);
    read_settings(after, entry);
    read_notes(after, spacing, entry);
    for (const Note& note : entry.notes) charge(note.moves.size() * 8, note.line);
  }
  return entries;
}

Board board_of(const Entry& entry) {
  if (entry.error) throw InputError(*entry.error);
  try {
    return Board(entry.rows);
  } catch (const InputError& error) {
    throw InputError(entry.lines[error.line()], error.what());
  }
}

Metric read_metric(std::string_view text, int line) {
  const std::string joined = fmt::format("{}", fmt::join(split_words(text, ",/"), ","));
  return static_cast<Metric>(toolkit::Setting{"metric", joined, line}.among(metric_names));
}

std::string write_level(const Board& board, const Layout& layout, Metric metric) {
  const std::string setting =
      metric == Metric::moves
          ? ""
          : fmt::format("Metric: {}\n", metric_names[static_cast<std::size_t>(metric)]);
  return fmt::format("{}{}\n", setting, board.text(layout, '\n'));
}

}  // namespace parproof::sokoban
