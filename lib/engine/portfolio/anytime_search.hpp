#pragma once

#include <cstddef>
#include <optional>

#include "core/search_bounds.hpp"
#include "techniques/group/group_solver.hpp"

namespace parproof::detail {

/// What `auto` can learn without an exact search: whether there is a solution, and a short one.
/// Each call runs as stages of its own, and returns the limit that stopped the last of them.
class AnytimeSearch {
 public:
  explicit AnytimeSearch(SearchBounds& bounds) : bounds_(bounds) {}
  AnytimeSearch(const AnytimeSearch&) = delete;
  AnytimeSearch& operator=(const AnytimeSearch&) = delete;
  ~AnytimeSearch() { bounds_.seeker = nullptr; }

  /// Asks group theory, where it applies and has not been asked before.
  Limit test_solvability();

  [[nodiscard]] bool knows_it_is_solvable() const { return group_ && group_->is_solvable(); }

  /// Looks for a shorter solution. Each call works about three times as long as the one before.
  Limit improve() { return try_next_width(widening); }

  /// Makes the exact search that follows take turns with the search for a first solution, which
  /// gets at least half of the work if there is a limit. An expansion of the former counts as
  /// `exact_cost` of the latter's.
  void take_turns(double exact_cost);

  /// About how many states the next `improve` expands.
  [[nodiscard]] std::size_t effort() const { return width_ * states_a_width; }

 private:
  /// A beam this narrow takes about a millisecond, and already solves most easy levels.
  static constexpr std::size_t first_width = 32;

  /// Each beam is this many times as wide as the last, so all earlier ones cost half of it.
  static constexpr std::size_t widening = 3;

  /// A typical depth of a beam. The searches beside it store as many states as it expands.
  static constexpr std::size_t states_a_width = 64;

  /// The cells that group theory may carry while it looks for short words.
  static constexpr std::size_t group_work_a_width = 20'000'000;

  Limit try_next_width(std::size_t factor);
  [[nodiscard]] bool has_waited(double expansions) const;
  void catch_up(double exact_expansions, double exact_cost);

  SearchBounds& bounds_;
  std::optional<GroupSolver> group_;
  bool decided_ = false;
  std::size_t width_ = first_width;
  /// The expansions of each kind of search so far.
  std::uint64_t by_beams_ = 0;
  std::uint64_t by_novelty_ = 0;
  bool has_room_ = true;
};

}  // namespace parproof::detail
