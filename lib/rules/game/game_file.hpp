#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "input/files.hpp"

namespace parproof::rules {

/// What a game's folder says about its rules, in `parproof.json`.
struct GameFile {
  workflow::Path path;
  std::string command;
  /// Patterns for the level files, from the game's folder.
  std::vector<std::string> levels;

  [[nodiscard]] bool lists(const workflow::Path& file) const;
};

/// The nearest one at or above the paths. Throws `UsageError` for a bad one, and unless all the
/// paths have the same.
std::optional<GameFile> game_file_for(std::span<const std::string> paths);

}  // namespace parproof::rules
