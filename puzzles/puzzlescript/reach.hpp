#pragma once

#include <map>

#include "grid.hpp"

namespace parproof::puzzlescript {

/// What can ever be the case in a level, at any moment of any turn, whatever the keys and draws.
///
/// It holds three kinds of fact about a cell: an object may be there, it may be missing, a layer
/// may have a movement. Starting from the level as written, it lets the keys, the rules and
/// movement add facts wherever each of their conditions, taken alone, may hold, and never takes one
/// back. By induction over the writes of a real game, every fact that comes true is among them.
/// `cancel`, `restart` and rigid rules only bring back boards that have been seen.
class Reach {
 public:
  Reach(const Game& game, const Grid& grid, const Placement& written);

  [[nodiscard]] const CellSet& may_have(int object) const { return may_have_[object]; }
  [[nodiscard]] const CellSet& may_lack(int object) const { return may_lack_[object]; }
  [[nodiscard]] CellSet varying(int object) const { return may_have(object) & may_lack(object); }

  [[nodiscard]] const CellSet& may_move(Motion motion) const {
    return may_move_[motion.layer][index_of(motion.movement)];
  }

  [[nodiscard]] CellSet may_be(const Meaning& meaning) const;
  [[nodiscard]] CellSet may_not_be(const Meaning& meaning) const;

  /// The cells from which an object of the layer may step in that direction, if it tries.
  [[nodiscard]] CellSet passable(Motion motion) const;

  /// Where the first cell of a match may lie.
  [[nodiscard]] CellSet starts(const Run& run, Movement direction) const;

  [[nodiscard]] bool may_fire(const Rule& rule) const;

  /// Whether a rule may match in a turn that no direction key began.
  [[nodiscard]] bool may_fire_unprompted() const;

 private:
  [[nodiscard]] const CellSet& with_room(Movement direction, int steps) const;
  void grow(CellSet& facts, const CellSet& more);
  void press_keys_and_move();
  void apply(const Rule& rule);
  void write(const RuleCell& cell, const CellSet& places);

  const Game& game_;
  Grid grid_;
  std::vector<CellSet> may_have_;
  std::vector<CellSet> may_lack_;
  std::vector<std::array<CellSet, movements.size()>> may_move_;
  mutable std::map<std::pair<Movement, int>, CellSet> rooms_;
  bool has_grown_ = false;
  /// Roughly, in words.
  mutable std::size_t work_ = 0;
};

}  // namespace parproof::puzzlescript
