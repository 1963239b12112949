#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "design.hpp"
#include "parproof/text.hpp"

// Rows of colours, as level files and Flood-It sets both write them.

namespace parproof::kami {

/// What a spreadsheet may put between and around cells.
constexpr std::string_view cell_separators = ",;\"";

/// A row's characters, without any separators.
std::vector<std::string_view> cells_in(std::string_view row);

/// Whether a line has a word of several characters after its first word, which no row has.
bool is_prose(std::string_view line);

/// Whether a word is the name of a colour, or one such as `#ff8800`.
bool is_colour_word(std::string_view word);

/// A `#` or a `/` may be a colour, so only words after one make a comment.
std::vector<Line> lines_without_comments(const Text& text);

std::string too_many_cells();

// These build a design, and throw `InputError` with `line` when it passes a limit.

/// Adds a new name to the palette.
std::int8_t colour_named(Design& design, std::string_view name, int line);
void add_cells(Design& design, const std::vector<std::string_view>& cells, int line);
/// The colour in which the board must end, which need not be on it.
void set_target(Design& design, std::string_view name, int line);
/// Reads rows of characters, or of words, and gives the cells their neighbours.
void read_grid(Design& design, std::span<const Line> lines);
/// Once the cells have their neighbours.
void find_regions(Design& design, int line);

}  // namespace parproof::kami
