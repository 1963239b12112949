#pragma once

#include <string>

#include "statements.hpp"

// The readers throw `InputError`.

namespace parproof::tws {

constexpr int most_slots = 8192;
constexpr std::size_t most_sets = 1024;
/// Of slots times their twists. It keeps a packed value within 15 bits.
constexpr int most_values = 1 << 15;
/// Of one definition, with all powers and aliases.
constexpr std::size_t most_move_names = 4096;
/// Of those names times the slots.
constexpr std::size_t most_move_slots = std::size_t{1} << 21;

/// Reads up to the first scramble, or the end.
Definition read_definition(Statements& statements);

struct Scramble {
  std::string name;
  int line = 1;
  Pieces pieces;
  /// What a `ScrambleAlg` has played.
  std::vector<std::string_view> moves{};
};

Scramble read_scramble(Statements& statements, const Definition& definition);

/// With only these moves.
std::string write_definition(const Definition& definition, const std::vector<std::string>& bases);

/// A definition and one scramble.
std::string write_level(const Definition& definition, const std::vector<std::string>& bases,
                        const Pieces& start);

}  // namespace parproof::tws
