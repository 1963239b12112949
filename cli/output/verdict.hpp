#pragma once

#include <string>

#include "output/console.hpp"
#include "parproof/position.hpp"
#include "parproof/result.hpp"

namespace parproof::cli {

/// One line that starts with the status, as in `optimal: 6 moves`.
std::string verdict_text(const Result<std::string>& result);

Style style_of(Status status);

std::string statistics_text(const Verdict& verdict, bool cached);

/// The line that tells a move which was made, numbered from 1.
std::string step_text(std::size_t number, const Step& step);

}  // namespace parproof::cli
