#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "parproof/toolkit/grid_file.hpp"
#include "rules.hpp"

// The ways in which people write one board. Faults are an `InputError`.

namespace parproof::tiles {

/// A board's words, before they are known to be tiles.
struct Written {
  std::vector<toolkit::GridRow> rows{};
  std::string_view name{};
  /// Set by a form whose own goal has the blank last.
  bool implies_blank_last = false;
};

/// 0 for any spelling of the blank; nothing for a word that is no number.
std::optional<int> tile_in(std::string_view word);

/// A whole board on one line, perhaps after a name: as a row of tiles, as one word, in brackets, or
/// as a game ID of Simon Tatham's Fifteen. Nothing if the line is none of those.
std::optional<Written> board_on(const Line& line);

/// One board on any number of lines, perhaps below its size.
Written board_in(std::span<const Line> lines);

/// Throws for a board that is ragged, too small or too large.
Grid grid_of(const Written& written);

/// Throws unless every tile is there once.
Cells tiles_of(const Written& written);

}  // namespace parproof::tiles
