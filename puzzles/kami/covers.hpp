#pragma once

#include <functional>

#include "design.hpp"
#include "parproof/cover.hpp"

namespace parproof::kami {

/// Paints a region of the level in a packed state, and returns the colours of all regions.
using KeyPainter = std::function<Colouring(Word* key, int region, int colour)>;

/// Kami from a position: a task for each island, with regions as elements and colours as labels.
/// The design must outlive the covers.
Covers kami_covers(const Design& design, const Colouring& colours, const KeyPainter& painter);

/// Flood-It from a position. Colours are labels only where the board must end in a given one.
Covers flood_covers(const Design& design, const Colouring& colours, std::optional<int> last_colour,
                    const KeyPainter& painter);

}  // namespace parproof::kami
