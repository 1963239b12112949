#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/search_bounds.hpp"
#include "parproof/detail/context.hpp"
#include "parproof/pattern.hpp"
#include "parproof/puzzle.hpp"

namespace parproof::detail {

/// Fills a pattern's table outward from its goal. It lives as long as the pattern, so work
/// that one level's limit cuts short is taken up by the next level.
class PatternBuilder {
 public:
  /// Reads the tables from the options' folder, or builds them and keeps them there. The
  /// reservation charges the context for them. Throws `Stopped`.
  static Reservation prepare(const Patterns& patterns, Context& context);

  explicit PatternBuilder(const Pattern& pattern);

 private:
  static void work_on(const Pattern& pattern, Context& context);
  void build(const Pattern& pattern, Context& context);
  void spread_by_moves(const Pattern& pattern, Context& context);
  void spread_by_costs(const Pattern& pattern, Context& context);
  [[nodiscard]] bool is_seen(std::uint32_t state) const {
    return ((seen_[state / 64] >> (state % 64)) & 1) != 0;
  }
  void settle(std::uint32_t state, int hidden_bits, int distance);

  MemoryBudget own_{SIZE_MAX};
  Buffer<std::uint8_t> table_{own_};  // While it is built, a distance plus one, or 0 for none yet.
  Buffer<Word> seen_{own_};
  std::vector<std::uint32_t> layer_;
  std::vector<std::uint32_t> next_layer_;
  std::map<int, std::vector<std::uint32_t>> buckets_;  // With costs: the open states, by distance.
  std::size_t expanded_ = 0;                           // Of `layer_`.
  int depth_ = 0;
};

/// None unless the level is abstractable.
Patterns patterns_of(const Space& space);

/// The patterns that a bound needs, or those that only refine it.
enum class Tier : std::uint8_t { basic, refining };

/// The entries of the tier's tables that are neither ready nor in a file.
std::size_t unbuilt_entries(const SearchBounds& bounds, Tier tier);

/// Readies the tables of a level's basic patterns, unless an outside heuristic stands in for them.
void prepare_tables(SearchBounds& bounds);

/// Whether the level has refinements that the search is not charged for yet, and room for them.
bool can_refine_tables(const SearchBounds& bounds);

/// Readies those, after the basic ones.
void refine_tables(SearchBounds& bounds);

}  // namespace parproof::detail
