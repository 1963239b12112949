#include "parproof/toolkit/grid_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "parproof/errors.hpp"

namespace parproof::toolkit {
namespace {

constexpr std::size_t most_grid_fields = std::size_t{1} << 18;

bool has_commas(const Line& line) { return line.raw.find_first_of(",;") != std::string_view::npos; }

/// A spreadsheet gives every row the same number of fields, so an empty one is a hole in the board
/// unless its whole column is empty.
void drop_empty_columns(std::vector<GridRow>& rows, bool only_margins) {
  std::string used(rows[0].cells.size(), 0);
  for (const GridRow& row : rows) {
    for (std::size_t column = 0; column < used.size(); ++column)
      used[column] |= row.cells[column].empty() ? 0 : 1;
  }
  if (const std::size_t first = used.find(1); only_margins && first != std::string::npos)
    std::fill_n(&used[first], used.rfind(1) - first, 1);
  for (GridRow& row : rows) {
    std::vector<std::string_view> kept;
    for (std::size_t column = 0; column < used.size(); ++column) {
      if (used[column] != 0) kept.push_back(row.cells[column]);
    }
    row.cells = std::move(kept);
  }
}

}  // namespace

std::vector<GridRow> split_grid(std::span<const Line> lines, std::string_view too_large) {
  std::vector<GridRow> rows;
  std::size_t fields = 0;
  bool is_sheet = !lines.empty();
  for (const Line& line : lines) {
    rows.push_back({line.number, split_fields(line.raw)});
    fields += std::max(rows.back().cells.size(), split_words(line.text, ",;").size());
    if (fields > most_grid_fields) throw InputError(line.number, std::string(too_large));
    is_sheet = is_sheet && rows.back().cells.size() == rows[0].cells.size();
  }
  if (is_sheet) drop_empty_columns(rows, has_commas(lines[0]));
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Line& line = lines[index];
    std::vector<std::string_view> cells;
    for (const std::string_view field : is_sheet ? rows[index].cells : split_fields(line.text)) {
      const std::vector<std::string_view> words = split_words(field, ",;");
      // In a typed row, tabs may only be lining the columns up.
      if (words.empty() && (is_sheet || has_commas(line))) cells.emplace_back();
      cells.insert(cells.end(), words.begin(), words.end());
    }
    rows[index].cells = std::move(cells);
  }
  return rows;
}

void check_row_widths(std::span<const GridRow> rows, std::string_view noun,
                      std::string_view advice) {
  std::map<std::size_t, int> counts;
  for (const GridRow& row : rows) ++counts[row.cells.size()];
  const auto usual = std::ranges::max_element(
      rows, {}, [&](const GridRow& row) { return counts[row.cells.size()]; });
  for (const GridRow& row : rows) {
    if (row.cells.size() == usual->cells.size()) continue;
    throw InputError(
        row.line,
        fmt::format("the board is ragged: this row has {}, but the one on line {} has {}{}",
                    counted(std::ssize(row.cells), noun), usual->line, usual->cells.size(),
                    advice));
  }
}

}  // namespace parproof::toolkit
