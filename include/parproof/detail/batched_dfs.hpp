#pragma once

#include <algorithm>
#include <bit>
#include <climits>
#include <functional>

#include "parproof/detail/instructions.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// The batched search copies a state for every move.
template <class P>
concept Batchable =
    declares<P, Ability::in_place> && !declares<P, Ability::costed> &&
    declares<P, Ability::bounded> && std::is_trivially_copyable_v<typename P::State> &&
    std::is_trivially_copyable_v<typename P::Move> && sizeof(typename P::State) <= 256 &&
    std::max(alignof(typename P::State), alignof(typename P::Move)) <= alignof(std::max_align_t) &&
    requires(const P& puzzle, const typename P::State& state, const typename P::Move& last) {
      puzzle.moves_after(state, last);
    };

/// Searches a subtree of IDA* in no particular order, for a bounded level that moves in place. It
/// keeps a stack of moves still to be tried, and takes them off a batch at a time, so that nothing
/// branches on a bound and the work on many states overlaps.
template <class P>
class BatchedDfs {
 public:
  using State = typename P::State;
  using Move = typename P::Move;

  struct Tally {
    bool has_solution = false;
    Limit stopped_by = Limit::none;
    std::uint64_t expanded = 0;
    std::uint64_t generated = 0;
    /// By how much the least cut total was over the threshold, less one. Above `INT_MAX` for none.
    unsigned least_excess = UINT_MAX;
  };

  /// `claim` is told of expansions before they are made, and may throw.
  BatchedDfs(const PuzzleView<P>& view, MemoryBudget& memory,
             std::function<void(std::size_t)> claim)
      : view_(view), claim_(std::move(claim)), stack_(memory), batch_(memory) {}

  /// Looks up to `left` moves below a state that is not solved, and stops soon after a solution.
  [[gnu::noinline]] Tally run(const State& root, const Move& last, int left) {
    Tally tally;
    try {
      batch_.resize(batch_size);
      stack_.reserve(Moves::capacity);
      count_expansions(1, tally);
      const Moves& first = view_.puzzle.moves_after(root, last);
      stack_.resize(push_moves(stack_.data(), root, first, left) - stack_.data());
      run_fastest([&] {
        while (stack_.size() != 0 && !tally.has_solution) {
          const Word kept = try_batch(tally);
          count_expansions(std::popcount(kept), tally);
          expand(kept);
        }
      });
    } catch (const Stopped& stop) {
      tally.stopped_by = stop.limit;
    }
    return tally;
  }

 private:
  using Moves = std::remove_cvref_t<decltype(std::declval<const P&>().moves_after(
      std::declval<const State&>(), std::declval<const Move&>()))>;

  /// A move to try in a state, below which `left` moves remain.
  struct Trial {
    State state;
    Move move;
    int left;
  };

  /// One for each bit of a word.
  static constexpr std::size_t batch_size = 64;

  void count_expansions(std::size_t count, Tally& tally) const {
    claim_(count);
    tally.expanded += count;
  }

  /// Moves the top of the stack to the batch. Returns a bit for each trial whose result is within
  /// the threshold. Of that result, the compiler makes only what the bound needs.
  [[gnu::flatten]] Word try_batch(Tally& tally) {
    const P& puzzle = view_.puzzle;
    const std::size_t count = std::min(stack_.size(), batch_size);
    Trial* const batch = batch_.data();
    stack_.resize(stack_.size() - count);
    const Trial* const trials = stack_.data() + stack_.size();
    Word kept = 0;
    unsigned least_excess = tally.least_excess;
    for (std::size_t index = count; index-- != 0;) {
      const Trial& trial = trials[index];
      State next = trial.state;
      puzzle.apply(next, trial.move);
      const bool failed = view_.failed(next);
      int bound = puzzle.lower_bound(next);
      if (bound <= 0) [[unlikely]] {
        tally.has_solution = tally.has_solution || (!failed && puzzle.solved(next));
        bound = 1;
      }
      // An excess that is negative wraps round, and so is never the least.
      const unsigned excess = failed ? UINT_MAX : bound - trial.left;
      least_excess = std::min(least_excess, excess);
      kept = (2 * kept) + (failed ? 0 : excess >> 31);
      batch[index] = trial;
    }
    tally.generated += count;
    tally.least_excess = least_excess;
    return kept;
  }

  [[gnu::flatten]] void expand(Word kept) {
    const P& puzzle = view_.puzzle;
    const Trial* const batch = batch_.data();
    stack_.reserve(stack_.size() + (batch_size * Moves::capacity));
    Trial* top = stack_.data() + stack_.size();
    for (; kept != 0; kept &= kept - 1) {
      const Trial& trial = batch[std::countr_zero(kept)];
      const Move move = trial.move;
      State next = trial.state;
      puzzle.apply(next, move);
      top = push_moves(top, next, puzzle.moves_after(next, move), trial.left - 1);
    }
    stack_.resize(top - stack_.data());
  }

  /// Returns the new top. Unused places are written too, which spares a branch on the count.
  static Trial* push_moves(Trial* top, const State& state, const Moves& moves, int left) {
#pragma GCC unroll 8
    for (std::size_t index = 0; index < Moves::capacity; ++index)
      top[index] = {state, moves.moves[index], left};
    return top + moves.count;
  }

  const PuzzleView<P>& view_;
  std::function<void(std::size_t)> claim_;
  Buffer<Trial> stack_;
  Buffer<Trial> batch_;
};

}  // namespace parproof::detail
