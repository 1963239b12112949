#include "definition.hpp"

#include <fmt/format.h>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::tws {

Transformation Definition::identity() const {
  Transformation unmoved(slot_count());
  for (int slot = 0; slot < slot_count(); ++slot) unmoved[slot].label = slot;
  return unmoved;
}

Pieces Definition::after(const Pieces& pieces, const Transformation& move) const {
  Pieces next(pieces.size());
  for (const Set& set : sets) {
    for (int slot = set.first_slot; slot < set.first_slot + set.size; ++slot) {
      Piece& piece = next[slot] = pieces[move[slot].label];
      if (piece.twist != Piece::any_twist)
        piece.twist = (piece.twist + move[slot].twist) % set.twists;
    }
  }
  return next;
}

std::vector<std::pair<std::string, Transformation>> Definition::powers_of(const std::string& base,
                                                                          int line) const {
  const Transformation& move = transformations.at(base);
  std::vector<std::pair<std::string, Transformation>> powers;
  for (Transformation power = move; power != identity(); power = after(power, move)) {
    powers.emplace_back(base, power);
    if (powers.size() < most_order) continue;
    throw InputError(
        line, fmt::format("the move {} has more than {} powers", in_quotes(base), most_order));
  }
  for (std::size_t power = 1; power <= powers.size(); ++power) {
    const std::size_t shorter = std::min(power, powers.size() + 1 - power);
    powers[power - 1].first +=
        (shorter == 1 ? "" : std::to_string(shorter)) + (shorter == power ? "" : "'");
  }
  return powers;
}

bool is_rotation(std::string_view name) {
  if (name.size() > 1 && name.ends_with('v')) {
    return name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == name.size() - 1;
  }
  return name.find_first_of("xyz") == 0 &&
         (name.size() == 1 || name.substr(1) == "2" || name.substr(1) == "'");
}

}  // namespace parproof::tws
