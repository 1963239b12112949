#include "goal_bounds.hpp"

#include <fmt/format.h>

#include <ranges>

#include "pieces.hpp"

namespace parproof::puzzlescript {
namespace {

/// Each costs a pass over the rules, and a look at every state.
constexpr std::size_t most_bounding_conditions = 16;

/// Of one condition: where its subject may be and must be, and where what follows `on` may hold and
/// may fail.
struct Prospects {
  Prospects(const Stage& stage, const WinCondition& condition)
      : possible(stage.reach.may_be(condition.subject)),
        certain(stage.grid.all().without(stage.reach.may_not_be(condition.subject))),
        on(condition.place ? stage.reach.may_be(*condition.place) : stage.grid.all()),
        off(condition.place ? stage.reach.may_not_be(*condition.place) : stage.grid.none()) {}

  CellSet possible;
  CellSet certain;
  CellSet on;
  CellSet off;
};

bool may_hold(const Stage& stage, const WinCondition& condition) {
  const Prospects prospects(stage, condition);
  if (condition.quantifier == WinCondition::Quantifier::some)
    return (prospects.possible & prospects.on).any();
  const bool wants_on = condition.quantifier == WinCondition::Quantifier::all;
  return !prospects.certain.without(wants_on ? prospects.on : prospects.off).any();
}

}  // namespace

std::string why_never_won(const Stage& stage) {
  if (stage.may(win)) return {};
  const Game& game = *stage.game;
  for (const WinCondition& condition : game.win_conditions) {
    if (!may_hold(stage, condition))
      return fmt::format("the win condition on line {} can never hold in this level",
                         condition.line);
  }
  if (!game.win_conditions.empty()) return {};
  for (const Group& group : game.phases | std::views::join) {
    if (std::ranges::any_of(group.rules,
                            [](const Rule& rule) { return (rule.commands & win) != 0; }))
      return "the game has no win condition, and no rule with a `win` command can fire in this "
             "level";
  }
  return "the game has neither a win condition nor a `win` command";
}

GoalBounds::GoalBounds(const Stage& stage) {
  if (stage.may(win) || stage.may(restart)) return;
  for (const WinCondition& condition :
       stage.game->win_conditions | std::views::take(most_bounding_conditions)) {
    const Prospects prospects(stage, condition);
    if (condition.quantifier == WinCondition::Quantifier::no) {
      demand(stage, condition.subject, prospects.off, {});
    } else if (condition.quantifier == WinCondition::Quantifier::some) {
      demand(stage, condition.subject, prospects.on, 1);
      if (condition.place) demand(stage, *condition.place, prospects.possible, 1);
    } else if (condition.place) {
      demand(stage, condition.subject, prospects.on, {});
      // Each subject that can never go needs a piece of its own.
      if (prospects.certain.any())
        demand(stage, *condition.place, prospects.certain, prospects.certain.count());
    }
  }
}

void GoalBounds::demand(const Stage& stage, const Meaning& name, const CellSet& goals,
                        std::optional<int> needed) {
  const std::optional<Pieces> pieces = pieces_of(stage, name);
  if (!pieces) return;
  // Where every piece must arrive, one that is destroyed has done so too.
  CellSet ends = goals;
  if (!needed) ends.add(pieces->exits);
  std::vector<int> distances = distances_to(ends, stage.grid, pieces->steps);
  const CellSet places = stage.reach.may_be(name);
  CellSet dead = stage.grid.none();
  places.each([&](int cell) {
    if (distances[cell] == unreachable) {
      dead.add(cell);
    } else if (stage.may(again) || !pieces->steps_once) {
      distances[cell] = 0;
    }
  });
  if (needed) {
    // Even where no piece can be lost, there may be too few from the start.
    int written = 0;
    for (const int object : name.members) written += stage.written[object].count();
    if (dead.any() || (pieces->exits & places).any() || written < *needed)
      checks_.push_back({Locator(stage, name, places.without(dead)), *needed, INT_MAX});
  } else if (dead.any()) {
    checks_.push_back({Locator(stage, name, dead), 0, 0});
  }
  demands_.push_back(
      {Locator(stage, name, needed ? places.without(dead) : places), std::move(distances), needed});
}

bool GoalBounds::is_dead_end(const Word* key) const {
  return std::ranges::any_of(checks_, [&](const Check& check) {
    const int count = check.pieces.count(key);
    return count < check.least || count > check.most;
  });
}

int GoalBounds::moves_left(const Word* key) const {
  int bound = 1;
  for (const Demand& demand : demands_) {
    int count = 0;
    int nearest = unreachable;
    int farthest = 0;
    demand.pieces.each(key, [&](int cell) {
      ++count;
      nearest = std::min(nearest, demand.distances[cell]);
      farthest = std::max(farthest, demand.distances[cell]);
    });
    if (count < demand.needed.value_or(0)) return INT_MAX;
    // Pieces may move together, so only one of them can be counted.
    bound = std::max(bound, count == demand.needed.value_or(count) ? farthest : nearest);
  }
  return bound;
}

}  // namespace parproof::puzzlescript
