#pragma once

#include "output/console.hpp"

namespace parproof::cli {

/// Tells the figures of `explore`, from the object that its JSON form prints.
void print_exploration(Console& console, const workflow::Json& figures);

}  // namespace parproof::cli
