#pragma once

// PuzzleScript's turn as the manual tells it: a set of objects in each cell, every rule tried
// everywhere, and nothing known in advance.

#include <map>
#include <set>

#include "puzzlescript/grid.hpp"

namespace parproof::puzzlescript {

class PlainTurns {
 public:
  /// For each cell, column by column, a bit for each object.
  using Cells = std::vector<unsigned>;

  /// Thrown where a game costs more than a test can afford.
  struct TooSlow {};

  PlainTurns(const Game& game, const Layout& layout)
      : game_(game), grid_{layout.width, layout.height}, cells_(grid_.cells()) {
    for (int object = 0; const CellSet& places : placement_of(game, layout)) {
      places.each([&](int cell) { cells_[cell] |= 1U << object; });
      ++object;
    }
    saved_ = cells_;
  }

  /// Each returns false for a chain that never ends.
  bool start() { return !game_.runs_rules_on_start || settle(turn(Movement::tick, false, true)); }
  bool press(Movement key) { return settle(turn(key, true, true)); }

  [[nodiscard]] bool has_won() const { return has_won_; }

  [[nodiscard]] std::vector<std::vector<std::string>> names() const {
    std::vector<std::vector<std::string>> all(cells_.size());
    for (int cell = 0; cell < grid_.cells(); ++cell) {
      auto& held = all[cell % grid_.height * grid_.width + cell / grid_.height];
      each_bit(cells_[cell], 0, [&](int object) { held.push_back(game_.objects[object].name); });
      std::ranges::sort(held);
    }
    return all;
  }

 private:
  /// Each cell of a rule with its place on the board.
  using Placed = std::vector<std::pair<const RuleCell*, int>>;
  /// A cell and a layer.
  using Slot = std::pair<int, int>;

  static unsigned bits_of(const Objects& objects) {
    unsigned bits = 0;
    for (const int object : objects) bits |= 1U << object;
    return bits;
  }

  [[nodiscard]] bool is(const Meaning& name, int cell) const {
    const unsigned bits = bits_of(name.members);
    return name.kind == Meaning::Kind::aggregate ? (cells_[cell] & bits) == bits
                                                 : (cells_[cell] & bits) != 0;
  }

  [[nodiscard]] bool has(Motion motion, int cell) const {
    const auto found = moving_.find({cell, motion.layer});
    return found != moving_.end() && found->second == motion.movement;
  }

  bool fits(const RuleCell& wanted, int cell) {
    if (--patience_ < 0) throw TooSlow();
    return (bits_of(wanted.present) & ~cells_[cell]) == 0 &&
           (bits_of(wanted.absent) & cells_[cell]) == 0 &&
           std::ranges::all_of(
               wanted.any,
               [&](const Objects& any) { return (bits_of(any) & cells_[cell]) != 0; }) &&
           std::ranges::all_of(wanted.moving, [&](Motion motion) { return has(motion, cell); }) &&
           std::ranges::none_of(wanted.stationary,
                                [&](int layer) { return moving_.contains({cell, layer}); });
  }

  /// Lists the ways to place runs from `steps` past a cell on.
  void place(std::span<const Run> runs, Movement direction, int first, int steps, Placed placed,
             std::vector<Placed>& all) {
    for (const RuleCell& wanted : runs.front()) {
      const int cell = first + steps * grid_.step(direction);
      if (steps++ > grid_.room(first, direction) || !fits(wanted, cell)) return;
      placed.emplace_back(&wanted, cell);
    }
    if (runs.size() == 1) all.push_back(placed);
    for (; runs.size() > 1 && steps <= grid_.room(first, direction); ++steps)
      place(runs.subspan(1), direction, first, steps, placed, all);
  }

  std::vector<Placed> combinations(const Rule& rule) {
    std::vector<Placed> all = {{}};
    for (const Bracket& bracket : rule.brackets) {
      std::vector<Placed> matches;
      for (int turn = 0; turn < grid_.cells(); ++turn) {
        const int by_rows = turn % grid_.width * grid_.height + turn / grid_.width;
        place(bracket, rule.direction, rule.direction <= Movement::down ? turn : by_rows, 0, {},
              matches);
      }
      patience_ -= std::ssize(all) * std::ssize(matches);
      if (patience_ < 0) throw TooSlow();
      const std::vector<Placed> earlier = std::exchange(all, {});
      for (const Placed& match : matches) {
        for (Placed joined : earlier) {
          joined.insert(joined.end(), match.begin(), match.end());
          all.push_back(std::move(joined));
        }
      }
    }
    return all;
  }

  bool write(const RuleCell& written, int cell, const Group* rigid) {
    const auto before = std::tuple(cells_[cell], moving_, marks_.size());
    for (const int layer : written.emptied) cells_[cell] &= ~bits_of(game_.layers[layer]);
    cells_[cell] = (cells_[cell] & ~bits_of(written.removed)) | bits_of(written.added);
    for (const int layer : written.stopped) {
      moving_.erase({cell, layer});
      if (rigid != nullptr) marks_.emplace(Slot{cell, layer}, rigid);
    }
    for (const Motion motion : written.spent) {
      if (has(motion, cell)) moving_.erase({cell, motion.layer});
    }
    for (const Motion motion : written.started) moving_[{cell, motion.layer}] = motion.movement;
    return before != std::tuple(cells_[cell], moving_, marks_.size());
  }

  bool apply(const Rule& rule, const Group& group) {
    bool changed = false;
    for (const Placed& placed : combinations(rule)) {
      const bool is_overruled = (commands_ & cancel) != 0 ||
                                ((commands_ & restart) != 0 && (rule.commands & cancel) == 0);
      if (!is_overruled)
        commands_ = rule.commands | ((rule.commands & (cancel | restart)) != 0 ? 0 : commands_);
      if (!std::ranges::all_of(placed,
                               [&](const auto& part) { return fits(*part.first, part.second); }))
        continue;
      for (const auto& [written, cell] : placed)
        changed |= write(*written, cell, rule.rigid ? &group : nullptr);
    }
    return changed;
  }

  void run(const Phase& phase) {
    bool has_changed = false;
    for (std::size_t next = 0, jumps = 0; next < phase.size() && jumps <= 200;) {
      const Group& group = phase[next++];
      for (int pass = 0; pass < 200 && !banned_.contains(&group); ++pass) {
        bool changes = false;
        for (const Rule& rule : group.rules) changes |= apply(rule, group);
        if (!changes) break;
        has_changed = true;
      }
      if (!group.loop_start || !std::exchange(has_changed, false)) continue;
      next = *group.loop_start;
      ++jumps;
    }
  }

  bool step(Slot slot, Movement movement) {
    if (movement == Movement::action) return true;
    const auto [cell, layer] = slot;
    const unsigned bits = bits_of(game_.layers[layer]);
    if (grid_.room(cell, movement) == 0 || (cells_[cell + grid_.step(movement)] & bits) != 0)
      return false;
    cells_[cell + grid_.step(movement)] |= cells_[cell] & bits;
    cells_[cell] &= ~bits;
    return true;
  }

  /// Returns whether no rigid group failed.
  bool resolve() {
    while (std::erase_if(moving_,
                         [&](const auto& entry) { return step(entry.first, entry.second); }) != 0) {
    }
    std::set<int> failed_cells;
    for (const auto& [slot, group] : marks_) {
      if (moving_.contains(slot) && failed_cells.insert(slot.first).second) banned_.insert(group);
    }
    moving_.clear();
    marks_.clear();
    return failed_cells.empty();
  }

  [[nodiscard]] bool meets(const WinCondition& condition) const {
    int subjects = 0;
    int placed = 0;
    for (int cell = 0; cell < grid_.cells(); ++cell) {
      if (!is(condition.subject, cell)) continue;
      ++subjects;
      if (!condition.place || is(*condition.place, cell)) ++placed;
    }
    if (condition.quantifier == WinCondition::Quantifier::all) return placed == subjects;
    return (placed > 0) == (condition.quantifier == WinCondition::Quantifier::some);
  }

  [[nodiscard]] bool meets_all() const {
    return !game_.win_conditions.empty() &&
           std::ranges::all_of(game_.win_conditions,
                               [&](const WinCondition& each) { return meets(each); });
  }

  /// Returns the cells whose player got the key.
  std::vector<int> push(Movement key) {
    std::vector<int> players;
    for (int cell = 0; cell < grid_.cells() && key != Movement::tick; ++cell) {
      if (!is(game_.player, cell)) continue;
      players.push_back(cell);
      each_bit(cells_[cell] & bits_of(game_.player.members), 0,
               [&](int object) { moving_[{cell, game_.layer_of(object)}] = key; });
    }
    return players;
  }

  /// Returns whether it asks for another.
  bool turn(Movement key, bool may_win, bool may_restart) {
    const Cells before = cells_;
    std::vector<int> players;
    do {
      cells_ = before;
      commands_ = 0;
      players = push(key);
      run(game_.phases[0]);
    } while (!resolve());
    banned_.clear();
    run(game_.phases[1]);
    const auto is_held = [&](int cell) {
      return (cells_[cell] & bits_of(game_.player.members)) != 0;
    };
    const bool is_stuck =
        game_.requires_player_movement && !players.empty() && std::ranges::all_of(players, is_held);
    if (is_stuck || (commands_ & cancel) != 0) {
      cells_ = before;
      return false;
    }
    if ((commands_ & restart) != 0 && may_restart) {
      cells_ = saved_;
      const bool goes_on = game_.runs_rules_on_start && turn(Movement::tick, false, false);
      has_won_ = may_win && meets_all();
      return goes_on;
    }
    const bool is_tried_in_vain =
        may_win && key == Movement::tick && cells_ == before && (commands_ & win) == 0;
    if (is_tried_in_vain) return false;
    has_won_ = (commands_ & message) != 0 ? meets_all()
                                          : may_win && ((commands_ & win) != 0 || meets_all());
    if ((commands_ & checkpoint) != 0) saved_ = cells_;
    return (commands_ & again) != 0 && cells_ != before;
  }

  bool settle(bool goes_on) {
    for (std::set<std::pair<Cells, Cells>> seen; goes_on && !has_won_;) {
      if (!seen.emplace(cells_, saved_).second) return false;
      goes_on = turn(Movement::tick, true, true);
    }
    return true;
  }

  const Game& game_;
  Grid grid_;
  Cells cells_;
  Cells saved_;
  std::map<Slot, Movement> moving_;
  std::map<Slot, const Group*> marks_;
  std::set<const Group*> banned_;
  unsigned commands_ = 0;
  bool has_won_ = false;
  std::int64_t patience_ = 30'000;
};

}  // namespace parproof::puzzlescript
