#pragma once

#include <climits>
#include <optional>

#include "search/layered/look_ahead.hpp"

namespace parproof::detail {

/// Breadth-first search on all threads, a step at a time, from a start that is not solved. It
/// decides what to store; `Frontiers` knows what a meeting proves. It throws `Stopped` and
/// `DiskError`, and is then of no more use.
class LayeredSearch {
 public:
  LayeredSearch(SearchBounds& bounds, const LayeredSettings& settings);
  LayeredSearch(const LayeredSearch&) = delete;
  LayeredSearch& operator=(const LayeredSearch&) = delete;

  /// About how many states the next step expands.
  [[nodiscard]] double next_expansions();

  /// Whether it has given up storing layers, and so can no longer end by exhaustion.
  [[nodiscard]] bool is_beyond_memory() const {
    return has_stopped_storing_ || most_layers_ != INT_MAX;
  }

  /// Stores one more layer or, beyond memory, tries one more length.
  void step();

  /// Removes its files, once the question is settled.
  void finish();

 private:
  void advance();
  [[nodiscard]] bool is_hopeless_to_store(const Frontier& frontier);
  [[nodiscard]] bool is_huge(const Frontier& frontier) const;
  void look_then_fill(Frontier& frontier);

  SearchBounds& bounds_;
  LayeredSettings settings_;
  CanonicalForm canonical_;
  std::optional<Frontiers> frontiers_;
  std::optional<LookAhead> look_ahead_;
  bool has_stopped_storing_ = false;
  int stored_layers_ = 0;
  int most_layers_ = INT_MAX;
};

/// Like every search, these return when the question is settled, and throw `Stopped` at a limit.
void search_layers(SearchBounds& bounds, const LayeredSettings& settings);

inline void search_breadth_first(SearchBounds& bounds) { search_layers(bounds, {}); }
inline void search_bidirectional(SearchBounds& bounds) {
  search_layers(bounds, {.from_both_ends = true});
}

}  // namespace parproof::detail
