#include "symmetries.hpp"

#include <utility>

namespace parproof::dice {
namespace {

/// Transposes, then mirrors. The arrays of a shift and of this are by axis.
struct Orientation {
  bool transposed;
  std::array<bool, 2> mirrored;

  [[nodiscard]] Letter turned(Letter letter) const {
    const auto exchange = [&](bool wanted, Letter one, Letter other) {
      if (wanted && (letter == one || letter == other)) letter = letter == one ? other : one;
    };
    exchange(transposed, Letter::horizontal, Letter::vertical);
    exchange(transposed, Letter::up, Letter::left);
    exchange(transposed, Letter::down, Letter::right);
    exchange(mirrored[row_axis], Letter::up, Letter::down);
    exchange(mirrored[column_axis], Letter::left, Letter::right);
    return letter;
  }
};

Cells roles_after(const Design& design, Orientation orientation) {
  Cells roles;
  for (const Cell kind : design.kinds) {
    Cell role;
    for (std::size_t index = 0; index < letter_names.size(); ++index) {
      const auto letter = static_cast<Letter>(index);
      if (kind.has(letter) && design.rules.uses(letter)) role.add(orientation.turned(letter));
    }
    roles.push_back(role.letters);
  }
  return roles;
}

Cells places_after(const Rules& rules, Orientation orientation, std::array<int, 2> shift) {
  Cells places(rules.cell_count());
  for (int place = 0; place < rules.cell_count(); ++place) {
    std::array lines = {place / rules.columns(), place % rules.columns()};
    if (orientation.transposed) std::swap(lines[row_axis], lines[column_axis]);
    for (const Axis axis : axes) {
      if (orientation.mirrored[axis]) lines[axis] = rules.lines[axis] - 1 - lines[axis];
      lines[axis] += shift[axis];
    }
    places[place] = rules.place(row_axis, lines[row_axis], lines[column_axis]);
  }
  return places;
}

/// By how many different amounts the lines of an axis may be renumbered.
int shift_count(const Design& design, Axis axis) {
  const Rules& rules = design.rules;
  const bool sees_edges = (rules.has(Validator::dynamic) && design.involves(Letter::fixed)) ||
                          rules.effects[1 - axis].kind == EffectKind::carousel;
  return sees_edges ? 1 : rules.lines[axis];
}

}  // namespace

Symmetries symmetries_of(const Design& design, CellLayout layout) {
  const Rules& rules = design.rules;
  const auto [rows, columns] = rules.effects;
  const bool square =
      rules.rows() == rules.columns() && rows.kind == columns.kind && rows.depth == columns.depth;
  Symmetries symmetries{std::move(layout), roles_after(design, {}), {}};
  for (int bits = 0; bits < (square ? 8 : 4); ++bits) {
    const Orientation orientation{(bits & 4) != 0, {(bits & 1) != 0, (bits & 2) != 0}};
    const Cells roles = roles_after(design, orientation);
    for (int down = 0; down < shift_count(design, row_axis); ++down) {
      for (int right = 0; right < shift_count(design, column_axis); ++right) {
        symmetries.candidates.push_back({places_after(rules, orientation, {down, right}), roles});
      }
    }
  }
  return symmetries;
}

}  // namespace parproof::dice
