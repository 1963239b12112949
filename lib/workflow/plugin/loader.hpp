#pragma once

#include "input/files.hpp"
#include "parproof/adapter.hpp"
#include "parproof/search.hpp"

namespace parproof::workflow {

/// Adds what a shared object offers. It stays loaded until the program ends. Throws `UsageError`
/// for a file that is no plug-in for these headers, or that reuses a name.
/// Returns whether it was built with optimisation.
bool load_plugin(const Path& path, Adapters& adapters, Extensions& extensions);

}  // namespace parproof::workflow
