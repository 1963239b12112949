#pragma once

#include <memory>
#include <string>
#include <vector>

#include "parproof/options.hpp"
#include "parproof/position.hpp"
#include "parproof/result.hpp"

namespace parproof {

/// The best solution from a position, as move texts that have been replayed through its rules.
/// A limit gives a weaker result, not an exception. Throws `UsageError` for a bad algorithm.
Result<std::string> solve(const Position& position, const Options& options = {});

/// The same for a state space of your own (<parproof/state_space.hpp>). The moves are its actions.
Result<std::uint32_t> solve(const StateSpace& space, const Options& options = {});

/// The same game without the moves whose text matches a pattern, in which `*` stands for any text.
std::unique_ptr<Position> without_moves(const Position& position,
                                        std::vector<std::string> patterns);

}  // namespace parproof
