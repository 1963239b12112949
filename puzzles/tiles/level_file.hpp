#pragma once

#include <span>
#include <string>

#include "parproof/adapter.hpp"
#include "rules.hpp"

namespace parproof::tiles {

constexpr std::string_view header = "tiles";

struct Design {
  Grid grid;
  Cells start;
  std::string id{};
};

Recognition recognise_level(const Text& head);

/// The lines of a list, without its title or a spreadsheet's headings; none if this is no list.
std::span<const Line> list_in(std::span<const Line> lines);

// Both readers throw `InputError`.

/// One line for each row.
Design read_grid(std::span<const Line> lines);

/// A line of a list: the tiles of a square board, perhaps after a number or a name of its own.
Design read_instance(const Line& line);

std::string write_level(Grid grid, const Cells& board);

}  // namespace parproof::tiles
