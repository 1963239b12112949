#include "rules.hpp"

#include <utility>

#include "parproof/detail/instructions.hpp"

// The entry points are not inlined, so that each search calls the one copy of the cascade.

namespace parproof::match3 {
namespace {

Board board_in(std::size_t lane, const BasicBoard<Masks>& boards) {
  const auto& planes = boards.planes;
  return {{planes[0][lane], planes[1][lane], planes[2][lane], planes[3][lane], planes[4][lane]}};
}

}  // namespace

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

int Rules::relabelled_points(const Board& board) const {
  int points = 0;
  Labelling(lines_.triples(board)).for_each_group([&](Mask group) {
    points += points_of(board, group);
  });
  return points;
}

int Rules::points_of(const Board& board, const Survey<Mask>& survey) const {
  if (survey.relabelling != 0) return relabelled_points(board);
  int points = 0;
#pragma GCC unroll 5
  for (int level = 0; level < level_count; ++level)
    points += values_[level] * std::popcount(board.of_level(level, survey.scoring));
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
    points += points_of(board, survey);
    const Mask survivors = survey.survivors(board, swapped);
    record(board, triples, survey.matched, survivors);
    board.promote(survivors);
    fall(board, survey.matched & ~survivors, draws);
  }
}

/// What `cascade` does before its first round.
inline void Rules::begin(Cascade& cascade, Board board, Action action) const {
  if (action.removes()) {
    Queue::Draws draws(queue_, cascade.layout.cursor);
    cascade.points = values_[0];
    fall(board, action.cells(), draws);
  } else {
    board.exchange(action.first, action.second);
    cascade.swapped = action.cells();
  }
  cascade.layout.board = board;
}

/// A round of `cascade` in each lane. Lanes may be the same cascade, and may have no triple.
void Rules::play_round(const std::array<Cascade*, lane_count>& lanes) const {
  const auto gather = [&](const auto& field) {
    return Masks{field(*lanes[0]), field(*lanes[1]), field(*lanes[2]), field(*lanes[3])};
  };
  BasicBoard<Masks> board;
#pragma GCC unroll 5
  for (int plane = 0; plane < Board::plane_count; ++plane)
    board.planes[plane] =
        gather([&](const Cascade& lane) { return lane.layout.board.planes[plane]; });
  std::array<std::uint64_t, lane_count> cursors;
  std::array<int, lane_count> points;
#pragma GCC unroll 4
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    cursors[lane] = lanes[lane]->layout.cursor;
    points[lane] = lanes[lane]->points;
  }
  const Survey survey(lines_.triples(board));
  const Masks survivors =
      survey.survivors(board, gather([](const Cascade& lane) { return lane.swapped; }));
  std::array<Masks, level_count> scoring;
#pragma GCC unroll 5
  for (int level = 0; level < level_count; ++level)
    scoring[level] = board.of_level(level, survey.scoring);
#pragma GCC unroll 4
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    if (survey.relabelling[lane] != 0) {
      points[lane] += relabelled_points(board_in(lane, board));
    } else {
#pragma GCC unroll 5
      for (int level = 0; level < level_count; ++level)
        points[lane] += values_[level] * std::popcount(scoring[level][lane]);
    }
  }

  board.promote(survivors);
  Queue::LaneDraws draws(queue_, cursors);
  fall(board, survey.matched & ~survivors, draws);
  const Masks anchors = anchors_of(lines_.triples(board));
#pragma GCC unroll 4
  for (std::size_t lane = 0; lane < lane_count; ++lane)
    *lanes[lane] = {{board_in(lane, board), cursors[lane]}, 0, points[lane], anchors[lane] != 0};
}

[[gnu::noinline]] std::vector<Cascade> Rules::play_each(const Layout& layout,
                                                        std::span<const Action> actions,
                                                        const WorkBudget& budget) const {
  constexpr int rounds_between_checks = 32;
  std::vector<Cascade> cascades(actions.size(), {layout});
  if (is_random()) {
    for (std::size_t index = 0; index < actions.size(); ++index) {
      cascades[index].points = play(cascades[index].layout, actions[index]);
      if (cascades[index].points == endless) budget.check();
    }
    return cascades;
  }
  std::vector<Cascade*> running(actions.size());
  detail::run_fastest([&] {
    for (std::size_t index = 0; index < actions.size(); ++index) {
      running[index] = &cascades[index];
      begin(cascades[index], layout.board, actions[index]);
    }
  });
  for (int round = 0; round < most_rounds && !running.empty(); ++round) {
    if ((round + 1) % rounds_between_checks == 0) budget.check();
    running.resize(detail::run_fastest([&] {
      for (std::size_t first = 0; first < running.size(); first += lane_count) {
        const auto lane = [&](std::size_t place) {
          return running[std::min(first + place, running.size() - 1)];
        };
        play_round({lane(0), lane(1), lane(2), lane(3)});
      }
      std::size_t kept = 0;  // Without a branch, which could not be predicted.
      for (Cascade* const played : running) {
        running[kept] = played;
        kept += played->has_triples ? 1 : 0;
      }
      return kept;
    }));
  }
  for (Cascade* const unfinished : running) unfinished->points = endless;
  return cascades;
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
    return points_of(board, Survey(lines_.triples(board)));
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
