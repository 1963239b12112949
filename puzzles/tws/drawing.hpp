#pragma once

#include "definition.hpp"
#include "parproof/picture.hpp"

namespace parproof::tws {

/// Each set begins a new row. A lone set that is a square number of slots is drawn as a square.
Picture draw(const Definition& definition, const Pieces& pieces);

Briefing brief(const Definition& definition);

}  // namespace parproof::tws
