#pragma once

#include "stage.hpp"

namespace parproof::puzzlescript {

/// The objects of each cell, from the lowest layer up, with the cells row by row.
struct Scene {
  int columns = 0;
  std::vector<Objects> cells;
};

Scene scene_of(const Game& game, const Grid& grid, const Placement& placement);
Scene scene_of(const Stage& stage, const Word* key);

Picture draw(const Game& game, const Scene& scene);

Briefing brief(const Game& game);

/// A cell is its character in the legend or, with none, its objects, as in `(crate+floor)`.
std::string scene_text(const Game& game, const Scene& scene);

/// A source with this one level.
std::string source_text(const Game& game, const Layout& layout);

/// The same. Cells that the legend lacks get new characters.
std::string source_text(const Game& game, const Scene& scene, bool runs_rules_on_start);

}  // namespace parproof::puzzlescript
