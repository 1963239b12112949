#include "rules.hpp"

#include <utility>

#include "parproof/detail/instructions.hpp"

// The entry points are not inlined, so that each search calls the one copy of the cascade.

namespace parproof::match3 {

Rules::Rules(int size, std::string queue, Table table)
    : size_(size),
      letters_(std::move(queue)),
      table_(table),
      values_(table == Table::king ? std::array{10, 40, 160, 640, 4000}
                                   : std::array{1, 3, 9, 27, 81}),
      lines_(size),
      queue_(letters_) {}

Board random_board(int size, std::uint64_t seed) {
  const Lines lines(size);
  Random random(seed);
  RandomDraws draws(random);
  Board board;
  for (Mask holes = lines.cells(); holes != 0; holes = Survey(lines.triples(board)).matched) {
    fall(board, holes, draws);
  }
  return board;
}

int Rules::points_of(const Board& board, const Triples& triples, const Survey& survey) const {
  int points = 0;
  if (survey.may_relabel) {
    Labelling(triples).for_each_group([&](Mask group) { points += points_of(board, group); });
    return points;
  }
  // Each group has one centre, and scores for all its cubes but two.
#pragma GCC unroll 5
  for (int level = 0; level < level_count; ++level) {
    const Mask cells = board.of_level(level, survey.matched);
    points += values_[level] * (std::popcount(cells) - (2 * std::popcount(cells & survey.centres)));
  }
  return points;
}

int Rules::cascade(Board& board, Action action, auto draws, const auto& record) const {
  int points = 0;
  Mask swapped = 0;
  if (action.removes()) {
    points = values_[0];
    fall(board, action.cells(), draws);
  } else {
    board.exchange(action.first, action.second);
    swapped = action.cells();
  }
  for (int round = 0;; ++round, swapped = 0) {
    const Triples triples = lines_.triples(board);
    if (anchors_of(triples) == 0) return points;
    if (round == most_rounds) return endless;
    const Survey survey(triples);
    points += points_of(board, triples, survey);
    const Mask survivors =
        (swapped != 0 ? swapped & survey.matched : survey.centres) & ~board.top_level();
    record(board, triples, survey.matched, survivors);
    board.promote(survivors);
    fall(board, survey.matched & ~survivors, draws);
  }
}

template <class Record>
int Rules::play_with(Layout& layout, Action action, const Record& record) const {
  Layout next = layout;  // A copy that nothing aliases can stay in registers.
  int points = 0;
  if (is_random()) {
    Random random(next.cursor);
    points = cascade(next.board, action, RandomDraws(random), record);
    next.cursor = random.next();
  } else {
    points = cascade(next.board, action, Queue::Draws(queue_, next.cursor), record);
  }
  if (points != endless) layout = next;
  return points;
}

[[gnu::noinline]] int Rules::play(Layout& layout, Action action) const {
  return detail::run_fastest(
      [&] { return play_with(layout, action, [](const auto&... /*round*/) {}); });
}

int Rules::play(Layout& layout, Action action, std::vector<Merge>& trace) const {
  return play_with(
      layout, action,
      [&](const Board& board, const Triples& triples, Mask matched, Mask survivors) {
        Merge merge{board, board, matched & ~survivors};
        merge.after.promote(survivors);
        Labelling(triples).for_each_group([&](Mask group) { merge.groups.push_back(group); });
        trace.push_back(std::move(merge));
      });
}

[[gnu::noinline]] int Rules::certain_points(Board board, Action action) const {
  if (action.removes()) return values_[0];
  return detail::run_fastest([&] {
    board.exchange(action.first, action.second);
    const Triples triples = lines_.triples(board);
    return points_of(board, triples, Survey(triples));
  });
}

[[gnu::noinline]] Rules::Partners Rules::partners_on(const Board& board) const {
  Partners partners{};
  if (anchors_of(lines_.triples(board)) != 0) {
    partners.fill(cells());
    return partners;
  }
  for (Mask left = cells(); left != 0;) {
    const Mask equal = board.holding(board.at(std::countr_zero(left)), left);
    const Mask wanting = lines_.completing(equal);
    for_each_cell(equal, [&](int cell) { partners[cell] |= wanting; });
    for_each_cell(wanting, [&](int cell) { partners[cell] |= equal; });
    left &= ~equal;
  }
  return partners;
}

}  // namespace parproof::match3
