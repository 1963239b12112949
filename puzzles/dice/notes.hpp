#pragma once

#include <optional>
#include <span>
#include <string>

#include "parproof/adapter.hpp"

namespace parproof::dice {

/// The moves on a line of a level's notes, with repeats written out; nothing if it has none.
/// Throws `InputError` past `most_note_moves`.
std::optional<Note> read_note(const Line& line);

constexpr std::size_t most_note_moves = 100'000;

/// The game's own form: `# R0,C1' (2)`.
std::string note_text(std::span<const std::string> moves);

}  // namespace parproof::dice
