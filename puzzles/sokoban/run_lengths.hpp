#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace parproof::sokoban {

/// Writes out counts and groups, so that `2(a3b)` is `abbbabbb`. Nothing if the text has any other
/// character than those and `letters`, if a count or a bracket is left over, or if the result would
/// be longer than `most`.
std::optional<std::string> expand_runs(std::string_view text, std::string_view letters,
                                       std::size_t most);

/// The letters of a solution, without the blanks between them.
std::optional<std::string> read_moves(std::string_view text);

}  // namespace parproof::sokoban
