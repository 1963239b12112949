#include "estimate.hpp"

#include <ranges>

#include "pieces.hpp"

namespace parproof::puzzlescript {
namespace {

constexpr std::size_t most_aims = 16;
constexpr int most_tabled_cells = 700;

/// In steps: what one unmet demand counts, and a way that is blocked for good.
constexpr int unmet_cost = 4;
constexpr int detour_cost = 10;

/// A step of a piece is worth so many of the player's.
constexpr int piece_weight = 3;

int straight_distance(const Grid& grid, int from, int to) {
  return std::abs(from / grid.height - to / grid.height) +
         std::abs(from % grid.height - to % grid.height);
}

}  // namespace

struct GoalEstimate::Sightings {
  void add(int cell) {
    if (count < cells.size()) cells[count] = cell;
    ++count;
  }

  [[nodiscard]] std::span<const int> first() const {
    return {cells.data(), std::min(count, cells.size())};
  }

  std::array<int, 48> cells;
  std::size_t count = 0;
};

GoalEstimate::GoalEstimate(const Stage& stage) : grid_(stage.grid) {
  const Game& game = *stage.game;
  const CellSet all = grid_.all();
  for (const WinCondition& condition : game.win_conditions | std::views::take(most_aims)) {
    const bool is_fixed =
        !(stage.reach.may_be(condition.subject) & stage.reach.may_not_be(condition.subject)).any();
    aims_.push_back({condition.quantifier, Locator(stage, condition.subject, all), {}, !is_fixed});
    if (condition.place) aims_.back().places.emplace(stage, *condition.place, all);
  }
  if (aims_.empty()) aim_at_win_rules(stage);
  if (game.player.members.empty()) return;
  player_ = Locator(stage, game.player, all);
  if (aims_.empty() || grid_.cells() > most_tabled_cells) return;
  std::array<CellSet, directions.size()> steps;
  const CellSet floor = stage.reach.may_be(game.player);
  for (const Movement direction : directions)
    steps[index_of(direction)] = grid_.with_room(direction, 1) & floor;
  for (int to = 0; to < grid_.cells(); ++to) {
    CellSet goal = grid_.none();
    goal.add(to);
    for (int from = 0; const int length : distances_to(goal, grid_, steps)) {
      distances_.push_back(std::min(
          length != unreachable ? length : straight_distance(grid_, from, to) + detour_cost,
          UINT8_MAX));
      ++from;
    }
  }
}

/// A rule that wins asks for its first two objects to meet.
void GoalEstimate::aim_at_win_rules(const Stage& stage) {
  const auto rule = std::ranges::find_if(
      stage.live.rules, [](const Rule* live) { return (live->commands & win) != 0; });
  if (rule == stage.live.rules.end()) return;
  std::vector<Locator> named;
  for (const RuleCell& cell : (*rule)->brackets | std::views::join | std::views::join) {
    for (const int object : cell.present)
      named.emplace_back(stage, Meaning{.members = {object}}, grid_.all());
    for (const Objects& members : cell.any)
      named.emplace_back(stage, Meaning{.members = members}, grid_.all());
  }
  if (named.size() >= 2)
    aims_.push_back({WinCondition::Quantifier::some, named[0], named[1], true});
}

int GoalEstimate::distance(int from, int to) const {
  return distances_.empty() ? straight_distance(grid_, from, to)
                            : distances_[to * grid_.cells() + from];
}

int GoalEstimate::nearest(int from, std::span<const int> cells) const {
  int least = cells.empty() ? detour_cost : INT_MAX;
  for (const int cell : cells) least = std::min(least, distance(from, cell));
  return least;
}

/// Adds to `errands` the cells where the player has something to do.
int GoalEstimate::rate(const Aim& aim, const Word* key, Sightings& errands) const {
  using enum WinCondition::Quantifier;
  Sightings subjects;
  Sightings places;
  aim.subjects.each(key, [&](int cell) { subjects.add(cell); });
  if (!aim.places) {
    if (aim.quantifier != no) return subjects.count == 0 && aim.quantifier == some ? unmet_cost : 0;
    for (const int cell : subjects.first()) errands.add(cell);
    return unmet_cost * static_cast<int>(subjects.count);
  }
  // Both lists are in the order of their cells.
  Sightings lone_subjects;
  Sightings met;
  std::span<const int> waiting = subjects.first();
  aim.places->each(key, [&](int cell) {
    for (; !waiting.empty() && waiting[0] < cell; waiting = waiting.subspan(1))
      lone_subjects.add(waiting[0]);
    const bool is_met = !waiting.empty() && waiting[0] == cell;
    (is_met ? met : places).add(cell);
    if (is_met) waiting = waiting.subspan(1);
  });
  for (const int cell : waiting) lone_subjects.add(cell);
  if (aim.quantifier == no) {
    for (const int cell : met.first()) errands.add(cell);
    return unmet_cost * static_cast<int>(met.count);
  }
  if (aim.quantifier == some ? met.count > 0 : lone_subjects.count == 0) return 0;
  for (const int cell : (aim.moves_subjects ? lone_subjects : places).first()) errands.add(cell);
  int sum = unmet_cost * static_cast<int>(subjects.count - subjects.first().size());
  int least = 2 * detour_cost + grid_.width + grid_.height;
  for (const int cell : lone_subjects.first()) {
    const int cost = unmet_cost + nearest(cell, places.first());
    sum += cost;
    least = std::min(least, cost);
  }
  return aim.quantifier == some ? least : sum;
}

int GoalEstimate::operator()(const Word* key) const {
  Sightings errands;
  int sum = 0;
  for (const Aim& aim : aims_) sum += rate(aim, key, errands);
  int walk = 2 * detour_cost + grid_.width + grid_.height;
  player_.each(key, [&](int cell) { walk = std::min(walk, nearest(cell, errands.first())); });
  return piece_weight * sum + walk;
}

}  // namespace parproof::puzzlescript
