#pragma once

#include <span>
#include <string>
#include <string_view>

#include "turns.hpp"

// A turn is `4`, or `6+3` with an extra roll. `4@28` says that the snake on 28 missed.

namespace parproof::snakes {

/// Throws `UnreadableMove`.
std::vector<Roll> parse_turn(std::string_view text);
std::string turn_text(std::span<const Roll> rolls);

/// Returns the turn with the misses that were certain filled in. Throws `IllegalMove`, and then
/// the tokens have not moved.
std::vector<Roll> play_turn(const Rules& rules, Tokens& tokens, std::vector<Roll> rolls);

std::string describe_turn(const Rules& rules, const Tokens& before, const Tokens& after);
std::string squares_text(const Rules& rules, const Tokens& tokens);

}  // namespace parproof::snakes
