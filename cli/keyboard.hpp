#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace parproof::cli {

/// A line of standard input, in which each arrow key has become its move: up, down, right or left.
/// On a terminal an arrow key ends the line, so that it acts at once. Nothing when the input ends
/// or is interrupted.
std::optional<std::string> read_line(std::span<const std::string_view> arrow_moves);

}  // namespace parproof::cli
