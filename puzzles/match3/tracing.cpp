#include "tracing.hpp"

#include <fmt/format.h>

#include "drawing.hpp"
#include "notation.hpp"

namespace parproof::match3 {
namespace {

Round round_of(const Rules& rules, const Merge& merge) {
  const int size = rules.size();
  Round round;
  Mask matched = 0;
  for (const Mask cells : merge.groups) {
    Match match{.label = cube_text(merge.before.at(std::countr_zero(cells))),
                .points = rules.points_of(merge.before, cells)};
    for_each_cell(
        cells, [&](int cell) { match.tiles.push_back((cell / stride * size) + (cell % stride)); });
    round.groups.push_back(std::move(match));
    matched |= cells;
  }
  round.before = {board_text(size, merge.before), draw(size, merge.before, matched)};
  round.after = {board_text(size, merge.after, merge.emptied),
                 draw(size, merge.after, matched & ~merge.emptied, merge.emptied)};
  return round;
}

}  // namespace

Trace play_traced(const Rules& rules, Layout& layout, Action action) {
  std::vector<Merge> merges;
  Trace trace{.points = rules.play(layout, action, merges), .drawn = action.removes() ? 1 : 0};
  if (trace.points == Rules::endless) {
    throw IllegalMove(fmt::format("its cascade is endless: it still matches after {} rounds",
                                  Rules::most_rounds));
  }
  for (const Merge& merge : merges) {
    trace.rounds.push_back(round_of(rules, merge));
    trace.drawn += std::popcount(merge.emptied);
  }
  trace.board = board_text(rules.size(), layout.board);
  return trace;
}

}  // namespace parproof::match3
