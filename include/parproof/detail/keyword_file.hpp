#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/text.hpp"

// For level files that are a header word, `KEY VALUE` lines and a grid.

namespace parproof::detail {

/// Whether one of the first lines is this word alone. A short title may stand above it.
bool has_header(const Text& text, std::string_view word);

/// The lines below the header, or all when there is none, less comments (`#`, `//`) and Markdown's
/// code fences.
std::vector<Line> lines_below_header(const Text& text, std::string_view word);

/// The words of `KEY VALUE`, which may also be joined by `:`, `=` or a spreadsheet's separator.
std::vector<std::string_view> setting_words(const Line& line);

/// The one of `names` that a word spells, which is noted in `lines`. Throws `InputError` if there
/// is none, or if `lines` has it already.
std::string_view claim_setting(std::string_view word, std::span<const std::string_view> names,
                               int line, std::map<std::string_view, int>& lines);

struct GridRow {
  int line = 0;
  std::vector<std::string> cells{};
};

/// Throws `InputError` for the first row whose width is not the usual one. `noun` names a cell.
void check_row_widths(std::span<const GridRow> rows, std::string_view noun);

/// The cells of a row, split at blanks or at a spreadsheet's separator. Only the latter can leave
/// a cell empty.
std::vector<std::string_view> row_cells(std::string_view row);

}  // namespace parproof::detail
