#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/search_bounds.hpp"
#include "search/layered/storage.hpp"
#include "search/layered/sweep.hpp"

namespace parproof::detail {

struct LayeredSettings {
  /// For a reversible level.
  bool from_both_ends = false;
  bool symmetry = false;
  /// Whether to use the context's disk and cluster, if it has them.
  bool may_spread = true;
  /// When a search from both ends can store no more, go on more slowly with what it has. Only
  /// for layers in local memory.
  bool beyond_memory = false;
  /// Leave out the dead ends that the level knows. Only from one end, and in local memory.
  bool skips_deadlocks = false;
};

/// The frontiers of a breadth-first search, and what their meeting proves. They come in three
/// forms:
///
/// | One end   | The solved states stand in for the opposite frontier. |
/// | Both ends | Each frontier is the other's opposite. |
/// | Reflected | One frontier is both: the opposite one is its image under a symmetry. |
///
/// Between steps, no solution is as short as the two depths together. So a neighbour of one newest
/// layer that lies on a solution one move longer is in the other newest layer, and any such meeting
/// is optimal.
class Frontiers {
 public:
  /// The keys from one frontier's newest layer to the opposite one's.
  using Meeting = std::vector<Key>;

  /// Goes on from the layers of an earlier run, if its storage has any.
  Frontiers(SearchBounds& bounds, const LayeredSettings& settings, CanonicalForm& canonical);
  Frontiers(const Frontiers&) = delete;
  Frontiers& operator=(const Frontiers&) = delete;
  ~Frontiers() { note_stored(); }

  [[nodiscard]] SearchBounds& bounds() const { return bounds_; }
  [[nodiscard]] CanonicalForm& canonical() const { return canonical_; }
  [[nodiscard]] Storage& storage() { return storage_; }
  [[nodiscard]] bool is_reflected() const { return reflected_; }

  /// The one with the smallest newest layer.
  [[nodiscard]] Frontier& smallest();

  /// Null for a search from one end.
  [[nodiscard]] const Frontier* opposite_of(const Frontier& frontier) const;

  /// The length of a solution that has these moves between the newest layers.
  [[nodiscard]] int length_at(const Frontier& frontier, std::size_t moves) const;

  /// Whether an earlier stage has ruled out that length, so that this search may pass it over.
  bool passes_over(int length);

  /// Tries the length that has 0 or 1 moves between the newest layers, and stores nothing. Returns
  /// false if it passed that length over.
  bool look_for_meeting(const Frontier& frontier, std::size_t moves);

  /// Tries the next length while it fills the frontier's next layer.
  void meet_and_fill(Frontier& frontier);

  /// Records what a whole sweep for a meeting showed.
  void conclude(const Frontier& frontier, int length, const std::optional<Meeting>& meeting);

  /// For a frontier whose newest layer is empty.
  void refute_by_exhaustion(const Frontier& frontier);

  void note_stored();

 private:
  void prepare_to_meet(const Frontier& frontier, std::size_t moves);
  [[nodiscard]] std::optional<std::size_t> find_meeting(const Frontier& frontier, unsigned worker,
                                                        Keys keys) const;
  std::optional<Meeting> sweep_for_meeting(const Frontier& frontier, const Sweep& sweep);
  KeyPath path_through(const Frontier& frontier, const Meeting& meeting);

  SearchBounds& bounds_;
  CanonicalForm& canonical_;
  Context& context_;
  bool reflected_;
  bool skips_deadlocks_;
  Basis basis_;
  Storage storage_;
  std::deque<Frontier> frontiers_;
};

}  // namespace parproof::detail
