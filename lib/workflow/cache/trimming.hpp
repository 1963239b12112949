#pragma once

#include <cstddef>

#include "input/files.hpp"

namespace parproof::workflow {

/// Removes results and tables, those used least recently first, until the rest take at most this
/// much of a disk. Files that parproof did not name are neither counted nor touched.
void trim_cache(const Path& folder, std::size_t most_bytes);

}  // namespace parproof::workflow
