#pragma once

// The rules compiled for one level: only those that can fire there, as shifts and masks on planes.

#include "planes.hpp"

namespace parproof::puzzlescript {

/// The bit of a board that a rule means when its match is at cell 0.
using Bit = unsigned;

struct Test {
  Bit bit = 0;
  /// All ones if the bit must be clear.
  Word flip = 0;
};

/// A layer of a cell, counted from the cell of the match.
struct Spot {
  int offset = 0;
  int layer = 0;
};

/// A write that needs random numbers.
struct Draw {
  int offset = 0;
  const RuleCell* cell = nullptr;
};

/// A run of cells. Tests that hold wherever it may start are left out, and so are writes that can
/// change nothing.
struct Pattern {
  /// A plane, with zeros up to a whole number of lanes.
  std::vector<Word> starts;

  std::vector<Test> tests;
  /// One bit of each must be set.
  std::vector<std::vector<Bit>> choices;

  std::vector<Bit> clears;
  std::vector<Bit> sets;
  Presence made;
  std::vector<Spot> rigid_marks;
  std::vector<Draw> draws;

  int length = 0;
  /// Whether an ellipsis comes before it, and not a new bracket.
  bool follows_ellipsis = false;

  [[nodiscard]] bool writes() const {
    return !clears.empty() || !sets.empty() || !rigid_marks.empty() || !draws.empty();
  }
};

struct CompiledRule {
  Presence needs;
  std::vector<Pattern> patterns;
  Movement direction = Movement::down;
  unsigned commands = 0;
  /// False for a rule that only gives commands.
  bool writes = false;
  /// Whether no match can spoil or overwrite another, so that all are written at once.
  bool is_simultaneous = false;
  /// Whether it can change nothing straight after itself.
  bool settles = false;
};

struct CompiledGroup {
  /// What all its rules need.
  Presence needs;
  std::vector<CompiledRule> rules;
  std::optional<std::size_t> loop_start;
  bool is_random = false;
};

/// A layer that can have movements.
struct MovingLayer {
  int layer = 0;
  /// That of `up`; the others follow.
  int plane = 0;
  /// The bit of each movement in a `Presence`, and all of them.
  std::array<Word, movements.size()> presences{};
  Word presence = 0;
  /// The planes of its objects that vary, and of those among them that are the player.
  std::vector<int> objects;
  std::vector<int> players;
  /// For each direction, the cells from which nothing constant blocks a step.
  std::array<CellSet, directions.size()> passable;
};

/// A name as planes.
struct Union {
  std::vector<int> planes;
  /// Whether a cell must have all of them.
  bool is_aggregate = false;

  [[nodiscard]] Word word(const Word* board, int index) const {
    Word cells = is_aggregate ? ~Word{0} : 0;
    for (const int plane : planes)
      cells = is_aggregate ? cells & board[plane + index] : cells | board[plane + index];
    return cells;
  }
};

struct CompiledCondition {
  WinCondition::Quantifier quantifier;
  Union subject;
  Union place;
};

/// What the rules that can fire in a level do, taken together.
struct LiveRules {
  LiveRules(const Game& game, const Reach& reach);

  std::vector<const Rule*> rules;
  unsigned commands = 0;
  bool has_rigid = false;
  Layers crowded;
  /// The first line that can draw a random number.
  std::optional<int> random_line;
};

struct Program {
  Program(const Game& game, const Grid& grid, const Reach& reach, const Planes& planes,
          const LiveRules& live);

  std::array<std::vector<CompiledGroup>, 2> phases;
  std::vector<MovingLayer> moving_layers;
  Union player;
  std::vector<CompiledCondition> conditions;
};

}  // namespace parproof::puzzlescript
