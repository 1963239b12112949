#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "input/load.hpp"

namespace parproof::workflow {

/// What a level is known by when its file has been edited. Any of them may be empty.
struct LevelMarks {
  std::string id{};
  /// A digest of the puzzle, the rules, the start and the goal.
  std::string fingerprint{};
  /// As `Position::state_text` gives it.
  std::string start{};
};

/// For a level with no error.
std::string identity_digest(const LoadedLevel& loaded);

LevelMarks marks_of(const LoadedLevel& loaded);

/// For each level of a file, the place of the earlier level that it comes from, if any. Levels may
/// have been moved, edited, added and removed. `still_solves(before, now)` says whether an earlier
/// level's solution works now, and is asked only about levels with no other marks.
std::vector<std::optional<std::size_t>> trace_levels(
    std::span<const LevelMarks> before, std::span<const LevelMarks> now,
    const std::function<bool(std::size_t, std::size_t)>& still_solves);

}  // namespace parproof::workflow
