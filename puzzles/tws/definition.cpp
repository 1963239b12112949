#include "definition.hpp"

#include <fmt/format.h>

#include <algorithm>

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

Transformation Definition::inverse_of(const Transformation& move) const {
  Transformation inverse(move.size());
  for (const Set& set : sets) {
    for (int slot = set.first_slot; slot < set.first_slot + set.size; ++slot)
      inverse[move[slot].label] = {slot, (set.twists - move[slot].twist) % set.twists};
  }
  return inverse;
}

std::optional<Definition::Power> Definition::power_named(std::string_view word) const {
  const int sign = word.ends_with('\'') ? -1 : 1;
  if (sign < 0) word.remove_suffix(1);
  // A name may itself end in a digit, so the longest is tried first.
  for (std::size_t digits = 0; digits <= 3 && digits < word.size(); ++digits) {
    const std::string_view base = word.substr(0, word.size() - digits);
    const int count = digits == 0 ? 1 : parse_integer(word.substr(base.size())).value_or(0);
    if (count > 0 && std::ranges::count(bases, base) != 0)
      return Power{std::string(base), sign * count};
  }
  return std::nullopt;
}

std::optional<Transformation> Definition::find_move(std::string_view word) const {
  if (const auto found = transformations.find(word); found != transformations.end())
    return found->second;
  const std::optional<Power> power = power_named(word);
  if (!power) return std::nullopt;
  Transformation product = identity();
  Transformation square = transformations.at(power->base);
  for (int count = std::abs(power->exponent); count != 0;
       count /= 2, square = after(square, square)) {
    if (count % 2 != 0) product = after(product, square);
  }
  return power->exponent < 0 ? inverse_of(product) : product;
}

std::vector<std::pair<std::string, Transformation>> Definition::powers_of(const std::string& base,
                                                                          int line) const {
  const Transformation& move = transformations.at(base);
  std::vector<std::pair<std::string, Transformation>> powers;
  const Transformation unmoved = identity();
  for (Transformation power = move; power != unmoved; power = after(power, move)) {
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
