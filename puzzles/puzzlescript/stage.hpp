#pragma once

#include <memory>

#include "keys.hpp"
#include "program.hpp"

namespace parproof::puzzlescript {

/// A level with its rules compiled: all that a turn needs. Threads share it.
struct Stage {
  Stage(std::shared_ptr<const Game> played, const Layout& level)
      : game(std::move(played)),
        layout(level),
        grid{level.width, level.height},
        written(placement_of(*game, level)),
        reach(*game, grid, written),
        live(*game, reach),
        planes(*game, grid, reach, written),
        keys(*game, reach, planes, live.crowded),
        program(*game, grid, reach, planes, live) {}
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  [[nodiscard]] bool may(Command command) const { return (live.commands & command) != 0; }

  /// Otherwise a checkpoint cannot bear on play.
  [[nodiscard]] bool keeps_checkpoint() const { return may(checkpoint) && may(restart); }

  /// A state is the key of its board, and then that of its checkpoint if one is kept.
  [[nodiscard]] int state_words() const { return keys.words() * (keeps_checkpoint() ? 2 : 1); }

  std::shared_ptr<const Game> game;
  /// One of the game's.
  const Layout& layout;
  Grid grid;
  Placement written;
  Reach reach;
  LiveRules live;
  Planes planes;
  KeyFormat keys;
  Program program;
};

}  // namespace parproof::puzzlescript
