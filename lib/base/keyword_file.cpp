#include "parproof/detail/keyword_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "parproof/errors.hpp"

namespace parproof::detail {
namespace {

std::vector<Line> lines_without_comments(const Text& text) {
  std::vector<Line> lines;
  for (Line line : text.lines()) {
    line.text = trim(line.text.substr(0, std::min(line.text.find('#'), line.text.find("//"))));
    const bool is_blank = line.text.find_first_not_of("\",;") == std::string_view::npos;
    if (!is_blank && !line.text.starts_with("```")) lines.push_back(line);
  }
  return lines;
}

std::optional<std::size_t> header_index(const std::vector<Line>& lines, std::string_view word) {
  constexpr std::size_t most_title_lines = 3;
  for (std::size_t index = 0; index < lines.size() && index <= most_title_lines; ++index) {
    const std::vector<std::string_view> words = setting_words(lines[index]);
    if (words.size() == 1 && same_word(words[0], word)) return index;
  }
  return std::nullopt;
}

}  // namespace

bool has_header(const Text& text, std::string_view word) {
  return header_index(lines_without_comments(text), word).has_value();
}

std::vector<Line> lines_below_header(const Text& text, std::string_view word) {
  std::vector<Line> lines = lines_without_comments(text);
  if (const auto header = header_index(lines, word)) {
    lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(*header) + 1);
  }
  return lines;
}

std::vector<std::string_view> setting_words(const Line& line) {
  return split_words(line.text, ":=,;\"");
}

std::string_view claim_setting(std::string_view word, std::span<const std::string_view> names,
                               int line, std::map<std::string_view, int>& lines) {
  const auto key =
      std::ranges::find_if(names, [&](std::string_view name) { return same_word(name, word); });
  if (key == names.end()) throw InputError(line, unknown_word("setting", word, names));
  if (const auto [first, is_new] = lines.emplace(*key, line); !is_new) {
    throw InputError(line, fmt::format("{} was already set on line {}", *key, first->second));
  }
  return *key;
}

void check_row_widths(std::span<const GridRow> rows, std::string_view noun) {
  const auto width_of = [](const GridRow& row) { return std::ssize(row.cells); };
  const auto usual = std::ranges::max_element(rows, {}, [&](const GridRow& row) {
    return std::ranges::count(rows, width_of(row), width_of);
  });
  for (const GridRow& row : rows) {
    if (width_of(row) == width_of(*usual)) continue;
    throw InputError(
        row.line, fmt::format("the board is ragged: this row has {}, but the one on line {} has {}",
                              counted(width_of(row), noun), usual->line, width_of(*usual)));
  }
}

std::vector<std::string_view> row_cells(std::string_view row) {
  std::vector<std::string_view> cells;
  for (const std::string_view field : split_fields(row)) {
    const std::vector<std::string_view> words = split_words(field);
    // Tabs may only be lining the columns up.
    if (words.empty() && row.find_first_of(",;") != std::string_view::npos) cells.emplace_back();
    cells.insert(cells.end(), words.begin(), words.end());
  }
  return cells;
}

}  // namespace parproof::detail
