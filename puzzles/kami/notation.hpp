#pragma once

#include <string>
#include <string_view>

#include "design.hpp"
#include "parproof/position.hpp"

namespace parproof::kami {

/// `ROW,COLUMN` on a grid, and the region's number on a graph.
std::string place_text(const Design& design, int cell);

/// `PLACE=COLOUR` in Kami, and the colour alone in Flood-It.
std::string paint_text(const Design& design, int cell, int colour);

/// Makes a move by the plain rules, on the colours of the level's regions. Throws `IllegalMove`.
Step play_paint(const Design& design, Colouring& colours, std::string_view text);

/// A move of Kami, made on each other cell of its region.
std::vector<std::string> twin_paints(const Design& design, const Colouring& colours,
                                     std::string_view text);

/// Paints the region that holds `node`, with all that it has merged with.
void paint_at(const Graph& graph, Colouring& colours, int node, int colour);

std::string board_text(const Design& design, const Colouring& colours);

/// One line for people.
std::string describe(const Design& design);

}  // namespace parproof::kami
