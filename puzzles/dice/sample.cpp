#include "sample.hpp"

#include "parproof/errors.hpp"

namespace parproof::dice {
namespace {

Effect sample_effect(Random& random, int lines) {
  const auto kind = static_cast<EffectKind>(random.below(effect_names.size()));
  if (kind == EffectKind::wide) return {kind, random.between(1, lines)};
  if (kind != EffectKind::gear && kind != EffectKind::carousel) return {kind};
  return lines < 2 ? Effect{} : Effect{kind, 2};
}

Cell sample_cell(Random& random, const Rules& rules) {
  Cell cell{.number = static_cast<std::uint8_t>(random.below(3))};
  for (std::size_t index = 0; index < letter_names.size(); ++index) {
    const auto letter = static_cast<Letter>(index);
    if (rules.uses(letter) && random.below(letter == Letter::enabler ? 3 : 9) == 0)
      cell.add(letter);
  }
  return cell;
}

}  // namespace

Design sample_design(Random& random) {
  constexpr std::array<std::array<int, 2>, 6> sizes = {
      {{1, 4}, {2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}}};
  Rules rules{.lines = random.pick(sizes)};
  for (const Axis axis : axes) rules.effects[axis] = sample_effect(random, rules.lines[axis]);
  for (std::size_t index = 0; index < validator_names.size(); ++index) {
    if (random.below(4) == 0) rules.add(static_cast<Validator>(index));
  }
  std::vector<Cell> goal(rules.cell_count());
  for (Cell& cell : goal) cell = sample_cell(random, rules);

  Design design = make_design(rules, goal, goal);
  if (random.below(4) == 0) {
    random.shuffle(design.start);
    return design;
  }
  for (int attempt = 0; attempt < 12; ++attempt) {
    const Axis axis = random.pick(axes);
    const Swipe swipe{axis, static_cast<std::uint8_t>(random.below(rules.lines[axis]))};
    try {
      design.start = after_swipe(design, design.start, swipe);
    } catch (const IllegalMove&) {
      continue;
    }
  }
  return design;
}

}  // namespace parproof::dice
