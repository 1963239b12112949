#pragma once

#include <string>
#include <string_view>

#include "parproof/adapter.hpp"

// What must hold for any bytes at all, shared by the fuzzer and the seeded tests. A broken promise
// is a `std::logic_error`. Nothing here needs GoogleTest.

namespace parproof::tests {

/// Ends the level file in the bytes for `exercise_level`. Each line after it is an option
/// `KEY=VALUE` of the adapter, or else moves as for `--after`.
constexpr char end_of_level = '\x1C';

/// Reads the levels, then plays, draws and writes the first ones. Returns whether one was valid.
bool exercise_level(const Adapter& adapter, std::string_view bytes);

/// A sample level with legal moves after it.
std::string sample_exercise(const Adapter& adapter, Random& random);

/// Reads a pack, changes its scores, and reads it again.
void exercise_pack(std::string_view bytes);

void require(bool holds, std::string_view promise);

}  // namespace parproof::tests
