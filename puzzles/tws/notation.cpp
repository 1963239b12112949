#include "notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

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
  const auto named = std::ranges::find(rules.moves(), name, &Rules::Move::name);
  const Rules::Move* move = named == rules.moves().end() ? nullptr : &*named;
  if (move == nullptr) {
    const std::optional<Transformation> meant = definition.find_move(name);
    if (!meant) {
      throw UnreadableMove(unknown_word(
          "move", name, std::vector<std::string_view>(rules.bases().begin(), rules.bases().end())));
    }
    move = rules.move_like(*meant);
    if (move == nullptr) throw IllegalMove("it is not among the solving moves");
  }
  Pieces next = definition.after(pieces, move->transformation);
  for (const auto& [slot, label] : definition.illegal) {
    if (next[slot].label == label)
      throw IllegalMove(
          fmt::format("it would bring piece {} to a slot where that is illegal", label + 1));
  }
  pieces = std::move(next);
  return {move->name};
}

std::vector<std::string> undoing(const Rules& rules, std::span<const std::string_view> scramble) {
  constexpr std::size_t most_moves = 10'000;
  const Definition& definition = rules.definition();
  std::map<std::string_view, std::vector<std::string>> known;
  std::vector<std::string> moves;
  for (const std::string_view name : std::views::reverse(scramble)) {
    const auto [way, is_new] = known.try_emplace(name);
    if (is_new) {
      const std::string plain = plain_punctuation(name);
      const std::optional<Definition::Power> power = definition.power_named(plain);
      if (const auto* move =
              rules.move_like(definition.inverse_of(definition.find_move(plain).value()))) {
        way->second = {move->name};
      } else if (power) {  // In single steps.
        way->second.assign(std::abs(power->exponent),
                           power->base + (power->exponent > 0 ? "'" : ""));
      }
    }
    if (way->second.empty() || moves.size() > most_moves) return {};
    moves.insert(moves.end(), way->second.begin(), way->second.end());
  }
  return moves;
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
