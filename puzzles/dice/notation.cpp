#include "notation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::dice {

std::string cell_text(Cell cell) {
  std::string text;
  for (std::size_t letter = 0; letter < letter_names.size(); ++letter) {
    if (cell.has(static_cast<Letter>(letter))) text += {letter_names[letter], ' '};
  }
  return text + std::to_string(cell.number);
}

std::string cell_label(Cell cell) {
  std::string label = cell_text(cell);
  std::erase(label, ' ');
  return label;
}

std::string board_text(const Design& design, const Cells& board) {
  std::string text;
  for (std::size_t place = 0; place < board.size(); ++place) {
    if (place != 0) text += place % design.rules.columns() == 0 ? '/' : ' ';
    text += cell_label(design.kinds[board[place]]);
  }
  return text;
}

std::string effect_text(Effect effect) {
  const std::string_view name = effect_names[static_cast<std::size_t>(effect.kind)];
  return effect.kind == EffectKind::wide ? fmt::format("{} {}", name, effect.depth)
                                         : std::string(name);
}

std::string validators_text(const Rules& rules) {
  std::string text;
  for (std::size_t index = 0; index < validator_names.size(); ++index) {
    if (!rules.has(static_cast<Validator>(index))) continue;
    if (!text.empty()) text += '+';
    text += validator_names[index];
  }
  return text.empty() ? "NONE" : text;
}

std::string describe(const Rules& rules) {
  return fmt::format("{}x{}, rows {}, columns {}, validators {}", rules.rows(), rules.columns(),
                     effect_text(rules.effects[row_axis]), effect_text(rules.effects[column_axis]),
                     validators_text(rules));
}

std::string swipe_text(Swipe swipe) {
  return fmt::format("{}{}{}", swipe.axis == row_axis ? 'R' : 'C', swipe.line,
                     swipe.reversed ? "'" : "");
}

std::vector<std::string> twin_swipes(const Design& design, const Cells& board, Swipe swipe) {
  std::vector<std::string> twins;
  const Grip grip = grip_of(design, board, swipe);
  for (int line = 0; line < design.rules.lines[swipe.axis]; ++line) {
    const Swipe other{swipe.axis, static_cast<std::uint8_t>(line), swipe.reversed};
    const Grip its = grip_of(design, board, other);
    if (other.line != swipe.line && its.first_line == grip.first_line && its.extent == grip.extent)
      twins.push_back(swipe_text(other));
  }
  return twins;
}

std::optional<WrittenSwipe> read_swipe(std::string_view text) {
  const std::string plain = plain_punctuation(trim(text));
  std::string_view rest = plain;
  const bool reversed = rest.ends_with('\'');
  if (reversed) rest.remove_suffix(1);
  const std::size_t digits = std::min(rest.size(), rest.find_first_of("0123456789"));
  const std::string_view word = trim(rest.substr(0, digits));
  const std::optional<int> line = parse_integer(rest.substr(digits));
  if (!line) return std::nullopt;
  if (same_word(word, "R") || same_word(word, "Row"))
    return WrittenSwipe{row_axis, *line, reversed};
  if (same_word(word, "C") || same_word(word, "Col")) {
    return WrittenSwipe{column_axis, *line, reversed};
  }
  return std::nullopt;
}

Swipe parse_swipe(const Rules& rules, std::string_view text) {
  const std::optional<WrittenSwipe> swipe = read_swipe(text);
  if (!swipe) throw UnreadableMove("a move is a row or column and its number, such as R0 or C2'");
  if (swipe->line >= rules.lines[swipe->axis]) {
    const char* noun = swipe->axis == row_axis ? "row" : "column";
    throw IllegalMove(fmt::format("there is no {0} {1}; the {0}s are 0 to {2}", noun, swipe->line,
                                  rules.lines[swipe->axis] - 1));
  }
  return {swipe->axis, static_cast<std::uint8_t>(swipe->line), swipe->reversed};
}

}  // namespace parproof::dice
