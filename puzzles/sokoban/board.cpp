#include "board.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::sokoban {

namespace {

bool has_box(char cell) { return cell == '$' || cell == '*'; }
bool has_goal(char cell) { return cell == '.' || cell == '*' || cell == '+'; }

}  // namespace

Board::Board(const std::vector<std::string>& rows) {
  for (const std::string& row : rows) columns_ = std::max(columns_, static_cast<int>(row.size()));
  if (columns_ > most_side || rows.size() > most_side)
    throw InputError(0, fmt::format("the board is larger than {0}x{0}", most_side));
  for (const std::string& row : rows) cells_.append(row).append(columns_ - row.size(), ' ');
  check_counts();
  find_floor();

  std::vector<Square> squares(cells_.size(), wall());
  for (Square square = 0; square < wall(); ++square) squares[places_[square]] = square;
  next_.resize(size() + 1, {wall(), wall(), wall(), wall()});
  is_goal_.resize(size() + 1);
  for (Square square = 0; square < wall(); ++square) {
    for (int direction = 0; direction < 4; ++direction)
      next_[square][direction] = squares[neighbour(places_[square], direction)];
    char& cell = cells_[places_[square]];
    if (has_box(cell)) start_.boxes.push_back(square);
    if (has_goal(cell)) goals_.push_back(square);
    if (cell == '@' || cell == '+') start_.anchor = start_.pusher = square;
    is_goal_[square] = has_goal(cell) ? 1 : 0;
    cell = ' ';
  }
  has_strays_ = cells_.find_first_of("$.") != std::string::npos;
  for (const Square goal : goals_) cells_[places_[goal]] = '.';
}

/// -1 off the board.
int Board::neighbour(int place, int direction) const {
  const int column = (place % columns_) + (direction % 2 == 0 ? direction - 1 : 0);
  const int beside = place + (direction % 2 == 0 ? direction - 1 : (direction - 2) * columns_);
  return column >= 0 && column < columns_ && beside >= 0 && beside < std::ssize(cells_) ? beside
                                                                                        : -1;
}

void Board::check_counts() const {
  const std::size_t pusher = cells_.find_first_of("@+");
  if (pusher == std::string::npos)
    throw InputError(0, "the board has no pusher; write it as @, or as + on a goal");
  if (const std::size_t second = cells_.find_first_of("@+", pusher + 1);
      second != std::string::npos)
    throw InputError(static_cast<int>(second) / columns_,
                     "the board has a second pusher; put an empty line between two boards");
  const auto boxes = std::ranges::count_if(cells_, has_box);
  const auto goals = std::ranges::count_if(cells_, has_goal);
  if (boxes != goals)
    throw InputError(0, fmt::format("the board has {} box{} but {}", boxes, boxes == 1 ? "" : "es",
                                    counted(goals, "goal")));
}

/// The walls, and the boxes on goals that walls and one another hold along both axes. None of those
/// can be the first to move, so they are walls too, and may be part of the outer one.
std::vector<bool> Board::fixed_places() const {
  std::vector<bool> fixed(cells_.size());
  std::vector<int> doubtful;
  for (int place = 0; place < std::ssize(cells_); ++place) {
    fixed[place] = cells_[place] == '#' || cells_[place] == '*';
    if (cells_[place] == '*') doubtful.push_back(place);
  }
  while (!doubtful.empty()) {
    const int place = doubtful.back();
    doubtful.pop_back();
    const auto holds = [&](int direction) {
      return neighbour(place, direction) >= 0 && fixed[neighbour(place, direction)];
    };
    if (!fixed[place] || ((holds(0) || holds(2)) && (holds(1) || holds(3)))) continue;
    fixed[place] = false;
    for (int direction = 0; direction < 4; ++direction) {
      if (holds(direction) && cells_[neighbour(place, direction)] == '*')
        doubtful.push_back(neighbour(place, direction));
    }
  }
  return fixed;
}

void Board::find_floor() {
  std::vector<bool> closed = fixed_places();
  places_ = {static_cast<int>(cells_.find_first_of("@+"))};
  closed[places_[0]] = true;
  for (std::size_t index = 0; index < places_.size(); ++index) {
    for (int direction = 0; direction < 4; ++direction) {
      const int beside = neighbour(places_[index], direction);
      if (beside < 0)
        throw InputError(places_[index] / columns_,
                         "the pusher can leave the board; close its outer wall");
      if (!closed[beside]) places_.push_back(beside);
      closed[beside] = true;
    }
  }
  std::ranges::sort(places_);
}

std::string Board::cells(const Layout& layout) const {
  std::string cells = cells_;
  for (const Square box : layout.boxes) cells[places_[box]] = is_goal(box) ? '*' : '$';
  cells[places_[layout.pusher]] = is_goal(layout.pusher) ? '+' : '@';
  return cells;
}

std::string Board::text(const Layout& layout, char row_end) const {
  const std::string all = cells(layout);
  std::string text;
  for (std::size_t first = 0; first < all.size(); first += columns_) {
    const std::string_view row = std::string_view(all).substr(first, columns_);
    const std::size_t length = row.find_last_not_of(' ') + 1;
    text.append(first == 0 ? 0 : 1, row_end).append(length == 0 ? "-" : row.substr(0, length));
  }
  return text;
}

}  // namespace parproof::sokoban
