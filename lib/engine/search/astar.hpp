#pragma once

#include "core/search_bounds.hpp"

namespace parproof::detail {

/// A* on all threads, which is Dijkstra's search where there is no bound. It reopens states, so the
/// bound need not be consistent.
void search_astar(SearchBounds& bounds);

/// The same without the heuristic.
void search_uniform_cost(SearchBounds& bounds);

/// Reaches the puzzle once for each expansion, as an outside algorithm does.
void search_astar_singly(SearchBounds& bounds);

}  // namespace parproof::detail
