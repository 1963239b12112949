#pragma once

#include <string>

#include "statements.hpp"

// The readers throw `InputError`.

namespace parproof::tws {

constexpr int most_slots = 256;

bool begins_scramble(std::string_view keyword);

/// Reads up to the first scramble, or the end.
Definition read_definition(Statements& statements);

struct Scramble {
  std::string name;
  int line = 1;
  Pieces pieces;
};

Scramble read_scramble(Statements& statements, const Definition& definition);

/// A definition with these moves, and one scramble.
std::string write_level(const Definition& definition, const std::vector<std::string>& bases,
                        const Pieces& start);

}  // namespace parproof::tws
