#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "parproof/detail/context.hpp"
#include "parproof/detail/space.hpp"

namespace parproof::detail {

class RowSlice;
class StateRegistry;
class Team;

/// The states that play can reach and the moves between them, in compressed sparse rows. States
/// are numbered breadth first from the start. Moves with the same result are one edge.
///
/// An edge is only its target, four bytes. Its move is found again when it is asked for.
class StateMap {
 public:
  using Number = std::uint32_t;
  static constexpr Number nowhere = UINT32_MAX;

  /// Goes on until the map is complete or a limit is met. Solved states are expanded only if
  /// `whole`. Both references must outlive the map. With `only`, all other states are left out.
  StateMap(const Space& space, Context& context, bool whole, const StateRegistry* only = nullptr);
  ~StateMap();

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] Limit stopped_by() const { return stopped_by_; }
  [[nodiscard]] Number size() const { return static_cast<Number>(kinds_.size()); }
  [[nodiscard]] std::size_t edge_count() const { return row_starts_[expanded()]; }

  /// The states from this number on have no edges only because a limit came first.
  [[nodiscard]] Number expanded() const { return static_cast<Number>(row_starts_.size() - 1); }

  [[nodiscard]] Keys key(Number state) const;
  [[nodiscard]] StateKind kind(Number state) const { return kinds_[state]; }
  [[nodiscard]] int depth(Number state) const;
  [[nodiscard]] std::vector<std::uint64_t> per_depth() const;

  [[nodiscard]] std::span<const Number> next(Number state) const {
    if (state >= expanded()) return {};
    return {targets_.data() + row_starts_[state], targets_.data() + row_starts_[state + 1]};
  }

  /// For each of `next(state)`, the cost of the cheapest move to it. Only where moves have costs.
  [[nodiscard]] std::span<const MoveCost> costs(Number state) const {
    return costs_.span().subspan(state < expanded() ? row_starts_[state] : 0, next(state).size());
  }

  /// For each of `next(state)`, the place of the cheapest move to it among the state's successors.
  [[nodiscard]] std::vector<std::size_t> choices(Number state) const;

  /// A shortest way from the start, both ends included.
  [[nodiscard]] std::vector<Number> way_to(Number state) const;

  /// Sets `distances` to the fewest moves from each state to a solved one, or `nowhere`, and
  /// returns how many states are proved to reach none. Throws `Stopped` when memory is short.
  std::uint64_t measure_distances(Buffer<Number>& distances, MemoryBudget& budget,
                                  unsigned threads = 1) const;

 private:
  void grow(Context& context, bool whole, const StateRegistry* only);
  void classify_new_states();
  void add_rows(std::span<RowSlice> slices, Team& team);

  const Space& space_;
  std::unique_ptr<StateRegistry> states_;
  Buffer<StateKind> kinds_;
  Buffer<std::uint32_t> row_starts_;
  Buffer<Number> targets_;
  Buffer<MoveCost> costs_;
  std::vector<Number> layer_starts_;
  Limit stopped_by_ = Limit::none;
};

}  // namespace parproof::detail
