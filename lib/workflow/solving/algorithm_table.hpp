#pragma once

#include <string_view>
#include <vector>

#include "input/load.hpp"
#include "parproof/search.hpp"

namespace parproof::workflow {

/// Those that are built in.
std::vector<std::string_view> algorithm_names();

/// Whether the chosen heuristic made a difference to the `algorithm` of a result. To a stage that
/// is no algorithm, such as `inspection`, it may have.
bool heeds_heuristic(std::string_view stage, const LoadedLevel& loaded,
                     const Extensions& extensions);

}  // namespace parproof::workflow
