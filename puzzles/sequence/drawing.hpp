#pragma once

#include "parproof/picture.hpp"
#include "rules.hpp"

namespace parproof::sequence {

Picture draw(const Rules& rules, const Pieces& pieces);

/// Adds one beat to the slides of a drag that began at `origin`.
void add_slides(const Rules& rules, const Pieces& origin, const Pieces& before, const Pieces& after,
                std::vector<Slide>& slides);

Briefing brief(const Rules& rules);

}  // namespace parproof::sequence
