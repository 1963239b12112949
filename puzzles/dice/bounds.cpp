#include "bounds.hpp"

#include <algorithm>
#include <numeric>

#include "parproof/detail/instructions.hpp"

namespace parproof::dice {
namespace {

int divide_up(int amount, int step) { return (amount + step - 1) / step; }

}  // namespace

template <class Lane>
GoalDistance<Lane>::GoalDistance(const Design& design)
    : rules_(design.rules), targets_(design.kinds.size()) {
  for (int place = 0; place < rules_.cell_count(); ++place) {
    Target& target = targets_[design.goal[place]];
    target.places = target.places | single_bit<Lane>(place);
    ++target.counts[row_axis][place / rules_.columns()];
    ++target.counts[column_axis][place % rules_.columns()];
  }
  for (const Axis axis : axes) {
    const bool bonded = design.involves(bond_before(axis)) || design.involves(bond_after(axis));
    most_lines_moved_[axis] = bonded ? rules_.lines[axis] : rules_.effects[axis].depth;
  }
}

template <class Lane>
auto GoalDistance<Lane>::shortfall(const PlaneLayout<Lane>& layout, const Lane* lanes) const
    -> Shortfall {
  return detail::run_fastest([&] {
    const auto planes = layout.split(lanes);
    Shortfall result;
    for (std::size_t kind = 0; kind < targets_.size(); ++kind) {
      const Target& target = targets_[kind];
      const Lane places = layout.places_of(planes, kind);
      result.misplaced += bit_count(target.places & ~places);
      for (const Axis axis : axes) {
        for (int line = 0; line < rules_.lines[axis]; ++line) {
          const int held = bit_count(places & layout.line(axis, line));
          result.lacking[axis][line] += std::max(0, target.counts[axis][line] - held);
        }
      }
    }
    return result;
  });
}

template <class Lane>
int GoalDistance<Lane>::lower_bound(const PlaneLayout<Lane>& layout, const Lane* lanes) const {
  const Shortfall missing = shortfall(layout, lanes);
  int most_moved = 1;
  int sum = 0;
  int largest = 0;
  bool carousel = false;
  for (const Axis axis : axes) {
    most_moved = std::max(most_moved, most_lines_moved_[axis] * rules_.line_length(axis));
    carousel = carousel || rules_.effects[axis].kind == EffectKind::carousel;
    const int swipes =
        divide_up(std::ranges::max(missing.lacking[axis]), most_lines_moved_[1 - axis]);
    sum += swipes;
    largest = std::max(largest, swipes);
  }
  return std::max(divide_up(missing.misplaced, most_moved), carousel ? largest : sum);
}

template <class Lane>
int GoalDistance<Lane>::estimate(const PlaneLayout<Lane>& layout, const Lane* lanes) const {
  const Shortfall missing = shortfall(layout, lanes);
  int total = missing.misplaced;
  for (const auto& lacking : missing.lacking) {
    total = std::accumulate(lacking.begin(), lacking.end(), total);
  }
  return total;
}

template class GoalDistance<Word>;
template class GoalDistance<WideLane>;

}  // namespace parproof::dice
