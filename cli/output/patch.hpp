#pragma once

#include <span>

#include "output/console.hpp"
#include "packs/revision.hpp"

namespace parproof::cli {

/// One patch for all the edits, with a word on where it applies if that is not here.
void print_patch(Console& console, std::span<const workflow::Edit> edits);

}  // namespace parproof::cli
