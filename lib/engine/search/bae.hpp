#pragma once

#include "core/search_bounds.hpp"

namespace parproof::detail {

/// BAE*, bidirectional A* with error terms, on one thread, for a reversible level.
/// Without `EndBounds` it is Dijkstra's search from both ends.
void search_bae(SearchBounds& bounds);

}  // namespace parproof::detail
