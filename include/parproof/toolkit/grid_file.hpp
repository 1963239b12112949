#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "parproof/text.hpp"

// Boards that are written one row a line. Faults are an `InputError`.

namespace parproof::toolkit {

struct GridRow {
  int line = 0;
  std::vector<std::string_view> cells{};
};

/// Splits rows at blanks or at a spreadsheet's separator. Only the latter can leave a cell empty,
/// and empty columns around the board are dropped. `too_large` is the message for a grid beyond
/// any puzzle's limit, which is given before it costs memory.
std::vector<GridRow> split_grid(std::span<const Line> lines, std::string_view too_large);

/// Refuses the first row whose width is not the usual one. `noun` names a cell.
void check_row_widths(std::span<const GridRow> rows, std::string_view noun,
                      std::string_view advice = {});

}  // namespace parproof::toolkit
