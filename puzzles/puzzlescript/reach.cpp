#include "reach.hpp"

#include <ranges>

namespace parproof::puzzlescript {
namespace {

/// Facts can creep over a large board a cell a round. After so much work, a fact that spreads at
/// all is taken to hold everywhere; after ten times as much, every fact is.
constexpr std::size_t patient_work = 10'000'000;

/// What an operation on a set costs besides its words.
constexpr std::size_t set_overhead = 8;

}  // namespace

Reach::Reach(const Game& game, const Grid& grid, const Placement& written)
    : game_(game), grid_(grid), may_have_(written), may_move_(game.layers.size()) {
  const CellSet& all = with_room(Movement::up, 0);
  for (const CellSet& places : written) may_lack_.push_back(all.without(places));
  for (auto& layer : may_move_) layer.fill(grid.none());
  do {
    do {
      has_grown_ = false;
      press_keys_and_move();
    } while (has_grown_ && work_ < 10 * patient_work);
    for (const Group& group : game.phases | std::views::join) {
      for (const Rule& rule : group.rules) apply(rule);
    }
  } while (has_grown_ && work_ < 10 * patient_work);
  if (!has_grown_) return;
  for (const int object : game.layers | std::views::join)
    may_have_[object] = may_lack_[object] = all;
  for (auto& layer : may_move_) layer.fill(all);
}

const CellSet& Reach::with_room(Movement direction, int steps) const {
  const auto [entry, is_new] =
      rooms_.try_emplace({direction, std::min(steps, std::max(grid_.width, grid_.height))});
  if (is_new) entry->second = grid_.with_room(direction, steps);
  return entry->second;
}

void Reach::grow(CellSet& facts, const CellSet& more) {
  work_ += grid_.words() + set_overhead;
  if (!facts.add(more)) return;
  has_grown_ = true;
  if (work_ > patient_work) facts = with_room(Movement::up, 0);
}

CellSet Reach::may_be(const Meaning& meaning) const {
  CellSet places = may_have(meaning.members[0]);
  for (const int object : meaning.members) {
    if (meaning.kind == Meaning::Kind::aggregate) {
      places.keep_where(may_have(object), 0);
    } else {
      places.add(may_have(object));
    }
  }
  return places;
}

CellSet Reach::may_not_be(const Meaning& meaning) const {
  CellSet places = may_lack(meaning.members[0]);
  for (const int object : meaning.members) {
    if (meaning.kind == Meaning::Kind::aggregate) {
      places.add(may_lack(object));
    } else {
      places.keep_where(may_lack(object), 0);
    }
  }
  return places;
}

CellSet Reach::passable(Motion motion) const {
  CellSet places = with_room(motion.movement, 1);
  for (const int object : game_.layers[motion.layer])
    places.keep_where(may_lack(object), grid_.step(motion.movement));
  return places;
}

void Reach::press_keys_and_move() {
  for (const int object : game_.player.members) {
    for (CellSet& places : may_move_[game_.layer_of(object)]) grow(places, may_have(object));
  }
  for (int layer = 0; layer < std::ssize(game_.layers); ++layer) {
    for (const Movement direction : directions) {
      work_ += grid_.words() + set_overhead;
      if (!may_move({layer, direction}).any()) continue;
      const CellSet leaving = passable({layer, direction}) & may_move({layer, direction});
      for (const int object : game_.layers[layer]) {
        const CellSet places = leaving & may_have(object);
        grow(may_lack_[object], places);
        grow(may_have_[object], places.shifted(grid_.step(direction)));
      }
    }
  }
}

CellSet Reach::starts(const Run& run, Movement direction) const {
  CellSet places = with_room(direction, static_cast<int>(run.size()) - 1);
  int offset = 0;
  for (const RuleCell& cell : run) {
    if (!places.any()) break;
    for (const int object : cell.present) places.keep_where(may_have(object), offset);
    for (const int object : cell.absent) places.keep_where(may_lack(object), offset);
    for (const Objects& members : cell.any)
      places.keep_where(may_be({Meaning::Kind::property, members}), offset);
    for (const Motion motion : cell.moving) places.keep_where(may_move(motion), offset);
    work_ += (grid_.words() + set_overhead) * (2 + cell.present.size() + cell.absent.size());
    offset += grid_.step(direction);
  }
  return places;
}

bool Reach::may_fire(const Rule& rule) const {
  return std::ranges::all_of(rule.brackets | std::views::join,
                             [&](const Run& run) { return starts(run, rule.direction).any(); });
}

bool Reach::may_fire_unprompted() const {
  // The first rule to match finds no direction on the board, so it cannot be one that needs one.
  const auto needs_direction = [](const RuleCell& cell) {
    return std::ranges::any_of(cell.moving,
                               [](Motion motion) { return motion.movement != Movement::action; });
  };
  for (const Group& group : game_.phases | std::views::join) {
    for (const Rule& rule : group.rules) {
      if (std::ranges::none_of(rule.brackets | std::views::join | std::views::join,
                               needs_direction) &&
          may_fire(rule))
        return true;
    }
  }
  return false;
}

void Reach::apply(const Rule& rule) {
  std::vector<CellSet> places;
  for (const Run& run : rule.brackets | std::views::join) {
    places.push_back(starts(run, rule.direction));
    if (!places.back().any()) return;
  }
  for (std::size_t index = 0; const Run& run : rule.brackets | std::views::join) {
    for (int offset = 0; const RuleCell& cell : run) {
      write(cell, places[index].shifted(offset));
      offset += grid_.step(rule.direction);
    }
    ++index;
  }
}

void Reach::write(const RuleCell& cell, const CellSet& places) {
  const auto remove = [&](const Objects& objects) {
    for (const int object : objects) {
      if (!contains(cell.added, object)) grow(may_lack_[object], places);
    }
  };
  for (const int layer : cell.emptied) remove(game_.layers[layer]);
  remove(cell.removed);
  for (const int object : cell.added) grow(may_have_[object], places);
  for (const Motion motion : cell.started)
    grow(may_move_[motion.layer][index_of(motion.movement)], places);
  for (const int object : cell.random_objects) {
    grow(may_have_[object], places);
    for (const int other : game_.layers[game_.layer_of(object)]) grow(may_lack_[other], places);
  }
  for (const int layer : cell.random_movements) {
    for (const Movement direction : directions) grow(may_move_[layer][index_of(direction)], places);
  }
}

}  // namespace parproof::puzzlescript
