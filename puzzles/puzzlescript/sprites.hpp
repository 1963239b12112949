#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "game.hpp"

namespace parproof::puzzlescript {

/// A name or a hex code, in lower case. Nothing for any other word, and for `transparent`.
std::optional<Colour> colour_named(std::string_view word);

/// Paints rows of digits and dots. With no rows the whole sprite has the first colour.
void paint_sprite(Object& object, std::span<const std::optional<Colour>> colours,
                  std::span<const std::string_view> rows);

}  // namespace parproof::puzzlescript
