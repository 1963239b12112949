#pragma once

#include <string>

#include "parproof/options.hpp"
#include "parproof/position.hpp"
#include "parproof/result.hpp"

namespace parproof {

/// The best solution from a position, as move texts that have been replayed through its rules.
/// A limit gives a weaker result, not an exception. Throws `UsageError` for a bad algorithm.
Result<std::string> solve(const Position& position, const Options& options = {});

}  // namespace parproof
