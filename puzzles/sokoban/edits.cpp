#include "edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace parproof::sokoban {
namespace {

/// A board's characters, row after row.
struct Drawing {
  std::string cells;
  std::size_t columns;
  Metric metric;

  /// Each change is a place and its new character. Throws `InputError` if that gives no level.
  [[nodiscard]] std::string with(const std::vector<std::pair<std::size_t, char>>& changes) const {
    std::string changed = cells;
    for (const auto& [place, cell] : changes) changed[place] = cell;
    std::vector<std::string> rows;
    for (std::size_t first = 0; first < changed.size(); first += columns)
      rows.push_back(changed.substr(first, columns));
    const Board board(rows);
    return write_level(board, board.start(), metric);
  }
};

/// Where the outer wall does not shut the pusher in.
std::vector<bool> outside_of(const Drawing& drawing) {
  const std::size_t size = drawing.cells.size();
  std::vector<bool> outside(size);
  std::vector<std::size_t> waiting;
  for (std::size_t place = 0; place < size; ++place) {
    if (place < drawing.columns || place + drawing.columns >= size ||
        (place + 1) % drawing.columns < 2)
      waiting.push_back(place);
  }
  while (!waiting.empty()) {
    const std::size_t place = waiting.back();
    waiting.pop_back();
    if (place >= size || outside[place]) continue;
    outside[place] = true;
    if (drawing.cells[place] == '#' || drawing.cells[place] == '*') continue;
    waiting.insert(waiting.end(),
                   {place - 1, place + 1, place - drawing.columns, place + drawing.columns});
  }
  return outside;
}

char without_goal(char cell) { return cell == '.' ? ' ' : cell == '+' ? '@' : '$'; }

}  // namespace

std::vector<LevelEdit> edits_of(const Entry& entry) {
  const Board board = board_of(entry);
  const auto drawing = std::make_shared<const Drawing>(
      Drawing{board.cells(board.start()), static_cast<std::size_t>(board.columns()), entry.metric});
  const std::string& cells = drawing->cells;
  const auto where = [&](std::size_t place) {
    return fmt::format("row {}, column {}", (place / drawing->columns) + 1,
                       (place % drawing->columns) + 1);
  };
  std::vector<LevelEdit> edits;
  const auto add = [&](std::string description, std::vector<std::pair<std::size_t, char>> changes,
                       bool adds = false) {
    edits.push_back({LevelEdit::Kind::piece, std::move(description),
                     [drawing, changes = std::move(changes)] { return drawing->with(changes); },
                     adds});
  };
  // A level has as many goals as boxes, and any of them may be the one that a box is meant for.
  // Where the pairs would be thousands, a box goes with the goal of its own number.
  constexpr std::size_t most_paired = 32;
  const Boxes& boxes = board.start().boxes;
  for (std::size_t number = 0; number < boxes.size(); ++number) {
    for (const Square goal : board.goals()) {
      if (boxes.size() > most_paired && goal != board.goals()[number]) continue;
      const std::size_t from = board.place_of(boxes[number]);
      const std::size_t to = board.place_of(goal);
      const char bare = from == to ? ' ' : without_goal(cells[to]);
      add(fmt::format("without the box in {} and the goal {}", where(from),
                      from == to ? "under it" : "in " + where(to)),
          {{from, cells[from] == '*' ? '.' : ' '}, {to, bare}});
    }
  }
  const std::vector<bool> outside = outside_of(*drawing);
  std::vector<bool> is_floor(cells.size());
  for (Square square = 0; square < board.wall(); ++square) is_floor[board.place_of(square)] = true;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    if (cells[place] == ' ' && is_floor[place])
      add("with a wall in " + where(place), {{place, '#'}}, true);
    if (cells[place] != '#' || outside[place]) continue;
    if (is_floor[place - 1] || is_floor[place + 1] || is_floor[place - drawing->columns] ||
        is_floor[place + drawing->columns])
      add("without the wall in " + where(place), {{place, ' '}});
  }
  return edits;
}

}  // namespace parproof::sokoban
