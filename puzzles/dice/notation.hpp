#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules.hpp"

namespace parproof::dice {

/// As in a level file: `H 1`.
std::string cell_text(Cell cell);

/// Without spaces: `H1`.
std::string cell_label(Cell cell);

/// Rows joined by `/`, cells by spaces.
std::string board_text(const Design& design, const Cells& board);

std::string effect_text(Effect effect);
std::string validators_text(const Rules& rules);

/// For people: the size, which effect is whose, and the validators.
std::string describe(const Rules& rules);

/// `R2`, `C0'`.
std::string swipe_text(Swipe swipe);

/// The swipes on the other lines of a bandaged block, which move it just the same.
std::vector<std::string> twin_swipes(const Design& design, const Cells& board, Swipe swipe);

/// A swipe as it was written, on a line that the board may not have.
struct WrittenSwipe {
  Axis axis;
  int line;
  bool reversed;
};

/// Reads `R2`, `Row2`, `C0'` or `Col0'` in any letter case.
std::optional<WrittenSwipe> read_swipe(std::string_view text);

/// Throws `IllegalMove` for a line that is not there, and `UnreadableMove` for other text.
Swipe parse_swipe(const Rules& rules, std::string_view text);

}  // namespace parproof::dice
