#include "notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::tws {
namespace {

std::string piece_text(Piece piece) {
  return piece.twist > 0 ? fmt::format("{}+{}", piece.label + 1, piece.twist)
                         : std::to_string(piece.label + 1);
}

}  // namespace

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

Picture draw(const Definition& definition, const Pieces& pieces) {
  constexpr std::array<Colour, 6> palette = {{{226, 110, 100},
                                              {240, 190, 80},
                                              {120, 190, 120},
                                              {110, 190, 210},
                                              {130, 140, 220},
                                              {205, 135, 195}}};
  const int widest = std::ranges::max(definition.sets, {}, &Set::size).size;
  const auto side = static_cast<int>(std::lround(std::sqrt(widest)));
  Picture picture{.columns = definition.sets.size() == 1 && side * side == widest
                                 ? side
                                 : std::min(widest, 12)};
  for (const Set& set : definition.sets) {
    for (const Piece piece : std::span(pieces).subspan(set.first_slot, set.size)) {
      picture.tiles.push_back(
          {.label = piece_text(piece),
           .fill = palette[piece.label * palette.size() / set.size % palette.size()]});
    }
    while (picture.tiles.size() % picture.columns != 0) picture.tiles.emplace_back();
  }
  return picture;
}

}  // namespace parproof::tws
