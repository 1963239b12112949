#pragma once

#include <memory>
#include <span>
#include <string>

#include "input/load.hpp"

namespace parproof::workflow {

/// The start without the moves that a user has typed, or that match a pattern with `*`. A move may
/// be in any spelling that the puzzle reads. The level gets a remark for each that seems to forbid
/// nothing. Throws `UsageError` for text that is no move.
std::unique_ptr<Position> forbid_moves(LoadedLevel& loaded, const Position& start,
                                       std::span<const std::string> typed, const Options& limits);

}  // namespace parproof::workflow
