#include "notation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::tws {

std::string piece_text(Piece piece) {
  return piece.twist > 0 ? fmt::format("{}+{}", piece.label + 1, piece.twist)
                         : std::to_string(piece.label + 1);
}

Step play_move(const Rules& rules, Pieces& pieces, std::string_view text) {
  const Definition& definition = rules.definition();
  const std::string name = plain_punctuation(trim(text));
  const auto move = std::ranges::find(rules.moves(), name, &Rules::Move::name);
  if (move == rules.moves().end()) {
    if (definition.transformations.contains(name))
      throw IllegalMove("it is not among the solving moves");
    throw UnreadableMove(unknown_word(
        "move", name, std::vector<std::string_view>(rules.bases().begin(), rules.bases().end())));
  }
  Pieces next = definition.after(pieces, move->transformation);
  for (const auto& [slot, label] : definition.illegal) {
    if (next[slot].label == label)
      throw IllegalMove(
          fmt::format("it would bring piece {} to a slot where that is illegal", label + 1));
  }
  pieces = std::move(next);
  return {name};
}

std::string pieces_text(const Definition& definition, const Pieces& pieces) {
  std::string text;
  for (const Set& set : definition.sets) {
    for (const Piece piece : std::span(pieces).subspan(set.first_slot, set.size))
      text += piece_text(piece) + ' ';
    text.back() = '/';
  }
  text.pop_back();
  return text;
}

}  // namespace parproof::tws
