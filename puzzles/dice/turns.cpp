#include "turns.hpp"

namespace parproof::dice {
namespace {

template <class Lane>
Turn<Lane> make_turn(const Rules& rules, const PlaneLayout<Lane>& layout, Swipe swipe, int extent) {
  Turn<Lane> turn;
  turn.swipe = swipe;
  for (const Hop& hop : hops_of(rules, swipe.axis, {swipe.line, extent}, swipe.reversed)) {
    const int rotation = (hop.to - hop.from + lane_bits<Lane>) % lane_bits<Lane>;
    std::size_t shift = 0;
    while (any(turn.sources.at(shift)) && turn.rotations[shift] != rotation) ++shift;
    const Lane bits = layout.in_all_planes(hop.from);
    turn.rotations[shift] = rotation;
    turn.sources[shift] = turn.sources[shift] | bits;
    turn.unmoved = turn.unmoved & ~bits;

    const auto mark = [&](Lane& places) { places = places | single_bit<Lane>(hop.from); };
    mark(turn.moved);
    if (forbids(rules, Letter::fixed, hop)) mark(turn.no_fixed);
    if (forbids(rules, Letter::horizontal, hop)) mark(turn.no_horizontal);
    if (forbids(rules, Letter::vertical, hop)) mark(turn.no_vertical);
  }
  return turn;
}

}  // namespace

template <class Lane>
TurnTable<Lane>::TurnTable(const Design& design, const PlaneLayout<Lane>& layout)
    : rules_(design.rules), fixed_(design.has_fixed_moves()) {
  for (const Axis axis : axes) {
    const Effect effect = rules_.effects[axis];
    variants_[axis] = 1;
    if (effect.kind == EffectKind::lightning && design.involves(Letter::bolt)) {
      variety_[axis] = Variety::strides;
      variants_[axis] = 2;
    } else if (design.involves(bond_before(axis)) || design.involves(bond_after(axis))) {
      variety_[axis] = Variety::blocks;
      variants_[axis] = rules_.lines[axis];
    }
    first_[axis] = turns_.size();
    for (int line = 0; line < rules_.lines[axis]; ++line) {
      for (int variant = 0; variant < variants_[axis]; ++variant) {
        for (const bool reversed : {false, true}) {
          const Swipe swipe{axis, static_cast<std::uint8_t>(line), reversed};
          turns_.push_back(make_turn(rules_, layout, swipe, effect.depth + variant));
          only_slides_ = only_slides_ && !any(turns_.back().sources[2]);
        }
      }
    }
  }
  for (std::size_t index = 0; index < letter_names.size(); ++index) {
    const auto letter = static_cast<Letter>(index);
    for (std::size_t kind = 0; kind < design.kinds.size(); ++kind) {
      if (rules_.uses(letter) && design.kinds[kind].has(letter)) {
        lettered_.push_back({static_cast<std::uint16_t>(kind), letter});
      }
    }
  }
}

template class TurnTable<Word>;
template class TurnTable<WideLane>;

}  // namespace parproof::dice
