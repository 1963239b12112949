#pragma once

#include <span>

#include "design.hpp"
#include "parproof/picture.hpp"

namespace parproof::kami {

/// Colours whose names tell how they look: the initial, or the whole word, in any letter case.
struct NamedColour {
  std::string_view initial;
  std::string_view word;
  Colour look;
};
std::span<const NamedColour> named_colours();

/// A grid cell by cell, or a graph as a list of its regions, with edges. `colours` has one for each
/// region.
Picture draw(const Design& design, const Colouring& colours);

Briefing brief(const Design& design);

}  // namespace parproof::kami
