#pragma once

#include <string>

#include "rules.hpp"

namespace parproof::sequence {

bool has_step(const Rules& rules, const Pieces& pieces);

/// Why an unsolved position can never be solved, where that shows without a search; else empty.
std::string why_hopeless(const Rules& rules, const Pieces& pieces);

}  // namespace parproof::sequence
