#include "rules.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::tws {
namespace {

Piece twisted_by(Piece piece, int twist, const Set& set) {
  if (piece.twist != Piece::any_twist) piece.twist = (piece.twist + twist) % set.twists;
  return piece;
}

}  // namespace

Rules::Rules(Definition definition, std::vector<std::string> bases, bool any_power)
    : definition_(std::move(definition)), bases_(std::move(bases)) {
  for (const Set& set : definition_.sets) {
    std::set<Piece> distinct;
    for (const Piece piece : std::span(definition_.goal).subspan(set.first_slot, set.size)) {
      for (int twist = 0; twist < set.twists; ++twist)
        distinct.insert(twisted_by(piece, twist, set));
    }
    pieces_.insert(pieces_.end(), distinct.begin(), distinct.end());
    first_values_.push_back(static_cast<int>(pieces_.size()));
  }
  bits_ = std::max(1, static_cast<int>(std::bit_width(pieces_.size() - 1)));
  mask_ = (Word{1} << bits_) - 1;
  words_ = word_of(definition_.slot_count() - 1) + 1;

  for (int slot = 0; slot < definition_.slot_count(); ++slot)
    fields_.emplace_back(word_of(slot), shift_of(slot));
  for (const std::string& base : bases_) add_moves(base, any_power);
  if (knows_needless_pairs()) find_needless_pairs();
  if (words_ == 1 && moves_.size() <= most_tabled_moves) find_shares();
}

void Rules::find_shares() {
  const std::size_t group_size = fields_.size() * pieces_.size();
  shares_.resize((moves_.size() + moves_at_once - 1) / moves_at_once * group_size);
  for (std::size_t move = 0; move < moves_.size(); ++move) {
    for (int slot = 0; slot < definition_.slot_count(); ++slot) {
      const auto [from, twist] = moves_[move].transformation[slot];
      Share* const shares = &shares_[(move / moves_at_once * group_size) + (from * pieces_.size())];
      for (Word value = 0; value < pieces_.size(); ++value) {
        const Word after = twist == 0 ? value : twisted_[twist_starts_.at(twist) + value];
        shares[value][move % moves_at_once] = after << shift_of(slot);
      }
    }
  }
}

void Rules::add_moves(const std::string& base, bool any_power) {
  auto powers = definition_.powers_of(base);
  // The powers of a power keep the names that they have as powers of its move.
  if (const std::string root = definition_.power_named(base).value().base; root != base) {
    const auto all = definition_.powers_of(root);
    for (auto& [name, power] : powers)
      name = std::ranges::find_if(all, [&wanted = power](const auto& each) {
               return each.second == wanted;
             })->first;
  }
  for (std::size_t index = 0; index < powers.size(); ++index) {
    const auto& [name, power] = powers[index];
    if (!any_power && index != 0 && index + 1 != powers.size()) continue;
    const auto namesake = std::ranges::find(moves_, name, &Move::name);
    if (namesake == moves_.end()) {
      const Transformation& named = definition_.transformations.at(name);
      add_transfers(
          moves_.emplace_back(Move{name, named == power ? named : shadowed_.emplace_back(power)}));
    } else if (namesake->transformation != power) {
      throw InputError(0, "with their powers, two different moves are called " + in_quotes(name));
    }
  }
}

const Rules::Move* Rules::move_like(const Transformation& transformation) const {
  const auto found = std::ranges::find_if(
      moves_, [&](const Move& move) { return move.transformation == transformation; });
  return found == moves_.end() ? nullptr : &*found;
}

void Rules::find_needless_pairs() {
  std::set<Transformation> reached = {definition_.identity()};
  for (const Move& move : moves_) reached.insert(move.transformation);
  for (Move& last : moves_) {
    for (const Move& move : moves_) {
      last.needless_next.push_back(
          !reached.insert(definition_.after(last.transformation, move.transformation)).second);
    }
  }
}

void Rules::add_transfers(Move& move) {
  for (int slot = 0; slot < definition_.slot_count(); ++slot) {
    const auto [from, twist] = move.transformation[slot];
    if (from == slot && twist == 0) continue;
    const auto [start, is_new] = twist_starts_.try_emplace(twist, twisted_.size());
    for (std::size_t set = 0; is_new && set < definition_.sets.size(); ++set) {
      for (int value = first_values_[set]; value < first_values_[set + 1]; ++value) {
        twisted_.push_back(value_of(set, twisted_by(pieces_[value], twist, definition_.sets[set])));
      }
    }
    const auto small = [](int number) { return static_cast<std::uint8_t>(number); };
    move.transfers.push_back({static_cast<std::uint16_t>(word_of(from)),
                              static_cast<std::uint16_t>(word_of(slot)), small(shift_of(from)),
                              small(shift_of(slot)), start->second});
  }
}

int Rules::value_of(std::size_t set, Piece piece) const {
  return static_cast<int>(std::lower_bound(pieces_.begin() + first_values_[set],
                                           pieces_.begin() + first_values_[set + 1], piece) -
                          pieces_.begin());
}

void Rules::pack(const Pieces& pieces, Word* key) const {
  for (std::size_t set = 0; set < definition_.sets.size(); ++set) {
    const int first = definition_.sets[set].first_slot;
    for (int slot = first; slot < first + definition_.sets[set].size; ++slot) {
      key[word_of(slot)] |= static_cast<Word>(value_of(set, pieces[slot])) << shift_of(slot);
    }
  }
}

Pieces Rules::unpack(const Word* key) const {
  Pieces pieces;
  for (int slot = 0; slot < definition_.slot_count(); ++slot) pieces.push_back(piece_at(key, slot));
  return pieces;
}

bool Rules::is_permuting() const {
  constexpr std::size_t most_points = 256;
  return definition_.illegal.empty() && !moves_.empty() &&
         points_of(definition_.goal).size() <= most_points;
}

/// Point k of a slot shows its piece with k more twists.
Cells Rules::points_of(const Pieces& pieces) const {
  Cells points;
  for (std::size_t index = 0; index < definition_.sets.size(); ++index) {
    const Set& set = definition_.sets[index];
    for (const Piece piece : std::span(pieces).subspan(set.first_slot, set.size)) {
      for (int twist = 0; twist < set.twists; ++twist)
        points.push_back(value_of(index, twisted_by(piece, twist, set)));
    }
  }
  return points;
}

Pieces Rules::pieces_of(const Cells& points) const {
  Pieces pieces;
  std::size_t point = 0;
  for (const Set& set : definition_.sets) {
    for (int slot = 0; slot < set.size; ++slot, point += set.twists)
      pieces.push_back(pieces_[points[point]]);
  }
  return pieces;
}

Permutations Rules::permutations() const {
  Permutations permutations{{}, points_of(definition_.goal)};
  for (const Move& move : moves_) {
    Cells& places = permutations.moves.emplace_back(permutations.goal.size());
    int first_point = 0;
    for (const Set& set : definition_.sets) {
      for (int point = 0; point < set.size * set.twists; ++point) {
        const auto [from, twist] = move.transformation[set.first_slot + (point / set.twists)];
        places[first_point + ((from - set.first_slot) * set.twists) +
               ((point + twist) % set.twists)] = first_point + point;
      }
      first_point += set.size * set.twists;
    }
  }
  return permutations;
}

bool Rules::is_symmetric() const {
  return definition_.illegal.empty() && definition_.slot_count() <= most_tabled_slots &&
         std::ranges::all_of(definition_.sets, [](const Set& set) { return set.twists == 1; });
}

Symmetries Rules::symmetries() const {
  constexpr std::size_t most_rotations = 512;
  Symmetries symmetries{{static_cast<std::size_t>(bits_), {}}, {}, {}};
  for (int bit = 0; bit < definition_.slot_count() * bits_; ++bit) {
    symmetries.layout.key_bits.push_back((64 * word_of(bit / bits_)) + shift_of(bit / bits_) +
                                         (bit % bits_));
  }
  for (std::size_t set = 0; set < definition_.sets.size(); ++set)
    symmetries.roles.resize(first_values_[set + 1], set);

  std::vector<Transformation> rotations = {definition_.identity()};
  for (std::size_t index = 0; index < rotations.size() && rotations.size() < most_rotations;
       ++index) {
    for (const std::string& base : definition_.bases) {
      if (!is_rotation(base)) continue;
      Transformation next =
          definition_.after(rotations[index], definition_.transformations.at(base));
      if (std::ranges::count(rotations, next) == 0) rotations.push_back(std::move(next));
    }
  }
  for (const Transformation& rotation : rotations) {
    std::set<Transformation> before;
    std::set<Transformation> after;
    for (const Move& move : moves_) {
      before.insert(definition_.after(move.transformation, rotation));
      after.insert(definition_.after(rotation, move.transformation));
    }
    if (before != after) continue;
    Cells places(rotation.size());
    for (std::size_t slot = 0; slot < rotation.size(); ++slot) places[rotation[slot].label] = slot;
    symmetries.candidates.push_back({places, symmetries.roles});
  }
  return symmetries;
}

}  // namespace parproof::tws
