#include "notation.hpp"

#include <fmt/format.h>

#include <cctype>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::sequence {

Drag parse_drag(const Rules& rules, std::string_view text) {
  std::string plain;
  for (const std::string_view word : split_words(text)) plain += plain_punctuation(word);
  for (char& letter : plain) {
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  const std::size_t sign = plain.find_first_of("+-");
  const std::optional<int> number = parse_integer(std::string_view(plain).substr(0, sign));
  if (!number || sign >= plain.size() - 1 ||
      plain.find_first_not_of(direction_letters, sign + 1) != std::string::npos) {
    throw UnreadableMove(
        "expected a piece, + or -, and the letters U, D, L or R, as in 2+D or 4-UU");
  }
  if (!rules.has_piece(*number - 1)) {
    throw IllegalMove(
        fmt::format("there is no piece {}; they run from 1 to {}", *number, rules.piece_count));
  }
  return {{*number - 1, plain[sign] == '+' ? 1 : -1}, plain.substr(sign + 1)};
}

std::string drag_text(const Drag& drag) {
  return fmt::format("{}{}{}", drag.grip.head + 1, drag.grip.side > 0 ? '+' : '-', drag.route);
}

std::string square_label(const Rules& rules, const Pieces& pieces, Square square) {
  if (const int piece = rules.piece_on(pieces, square); piece >= 0) {
    return std::to_string(piece + 1);
  }
  return rules.in_grid(square) ? "-" : ".";
}

std::string board_text(const Rules& rules, const Pieces& pieces, int margin, char row_separator) {
  std::string text;
  for (int row = -margin; row < rules.rows + margin; ++row) {
    for (int column = -margin; column < rules.columns + margin; ++column) {
      if (!text.empty()) text += column == -margin ? row_separator : ' ';
      text += square_label(rules, pieces, square_at(row, column));
    }
  }
  return text;
}

std::string describe(const Rules& rules) {
  return fmt::format("{}x{}{}, {}, minimum {}, counted in {}", rules.rows, rules.columns,
                     rules.perimeter ? " with a perimeter" : "",
                     counted(rules.piece_count, "piece"), rules.minimum,
                     rules.metric == Metric::steps ? "steps" : "drags");
}

}  // namespace parproof::sequence
