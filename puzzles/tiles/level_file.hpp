#pragma once

#include <optional>
#include <span>
#include <string>

#include "parproof/text.hpp"
#include "rules.hpp"

namespace parproof::tiles {

struct Design {
  Grid grid;
  Cells start;
  std::string id{};
};

// Both readers throw `InputError`.

/// One line for each row.
Design read_grid(std::span<const Line> lines);

/// A line of a list: the tiles of a square board, perhaps after a number of its own.
Design read_instance(const Line& line);
bool is_instance(const Line& line);

}  // namespace parproof::tiles
