#pragma once

#include <bit>
#include <climits>
#include <deque>
#include <functional>

#include "parproof/detail/instructions.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// A survey copies a state for every move.
template <class P>
concept Surveyable =
    declares<P, Ability::in_place> && declares<P, Ability::bounded> &&
    std::is_trivially_copyable_v<typename P::State> &&
    std::is_trivially_copyable_v<typename P::Move> && sizeof(typename P::State) <= 256 &&
    alignof(typename P::State) <= alignof(std::max_align_t);

/// Searches a subtree of IDA* in no particular order, for a bounded level that moves in place. It
/// is depth first over batches, so that nothing branches on a bound and the work on many states
/// overlaps.
template <class P>
class Survey {
 public:
  struct Node {
    typename P::State state;
    typename P::Move last;
  };

  struct Tally {
    bool has_solution = false;
    std::uint64_t expanded = 0;
    std::uint64_t generated = 0;
    /// By how much the least cut total was over the threshold, less one. Above `INT_MAX` for none.
    unsigned least_excess = UINT_MAX;
  };

  /// `claim` is told of expansions before they are made, and may throw.
  Survey(const PuzzleView<P>& view, MemoryBudget& memory, std::function<void(std::size_t)> claim)
      : view_(view), memory_(memory), claim_(std::move(claim)), fresh_(memory) {}

  /// Looks up to `left` moves below a node that is not solved, and stops soon after a solution.
  Tally run(const Node& root, int left) {
    tally_ = {};
    fresh_.resize(batch_size);
    descend({&root, 1}, 0, left);
    return tally_;
  }

 private:
  static constexpr std::size_t batch_size = 64;

  void descend(std::span<const Node> parents, std::size_t level, int left) {
    if (level == levels_.size()) levels_.emplace_back(memory_);
    Buffer<Node>& children = levels_[level];
    while (!parents.empty() && !tally_.has_solution) {
      const auto batch = parents.first(std::min(parents.size(), batch_size));
      parents = parents.subspan(batch.size());
      claim_(batch.size());
      tally_.expanded += batch.size();
      children.resize(0);
      run_fastest([&] { expand(batch, left, children); });
      descend(children.span(), level + 1, left - 1);
    }
  }

  /// Every child is written to the next slot, and a bit says whether to keep it. A processor can
  /// stall on a store whose address depends on a bound.
  [[gnu::flatten]] void expand(std::span<const Node> parents, int left, Buffer<Node>& children) {
    const P& puzzle = view_.puzzle;
    Node* const fresh = fresh_.data();
    std::size_t count = 0;
    Word kept = 0;
    std::uint64_t generated = 0;
    unsigned least_excess = tally_.least_excess;
    for (const Node& parent : parents) {
      for_each_move(parent, [&](const typename P::Move& move, unsigned is_new) {
        typename P::State next = parent.state;
        puzzle.apply(next, move);
        const unsigned is_alive = view_.failed(next) ? 0 : is_new;
        int bound = puzzle.lower_bound(next);
        if (bound == 0) [[unlikely]] {
          tally_.has_solution = tally_.has_solution || (is_alive != 0 && puzzle.solved(next));
          bound = 1;
        }
        generated += is_new;
        // An excess that is negative wraps round, and so is never the least.
        least_excess = std::min(least_excess, static_cast<unsigned>(bound - left) | (is_alive - 1));
        kept |= Word{is_alive & static_cast<unsigned>(bound < left)} << count;
        fresh[count] = {next, move};
        if (++count < batch_size) [[likely]]
          return;
        keep(std::exchange(kept, 0), children);
        count = 0;
      });
    }
    keep(kept, children);
    tally_.generated += generated;
    tally_.least_excess = least_excess;
  }

  /// Passes 0 with a move that undoes the last, and 1 with any other.
  void for_each_move(const Node& node, const auto& use) const {
    const P& puzzle = view_.puzzle;
    if constexpr (requires { puzzle.moves_after(node.state, node.last, AnyCallback{}); }) {
      puzzle.moves_after(node.state, node.last, [&](const auto& move) { use(move, 1); });
    } else {
      puzzle.moves(node.state,
                   [&](const auto& move) { use(move, puzzle.undoes(node.last, move) ? 0 : 1); });
    }
  }

  void keep(Word kept, Buffer<Node>& children) const {
    const std::size_t before = children.size();
    children.resize(before + std::popcount(kept));
    const Node* const fresh = fresh_.data();
    for (Node* child = children.data() + before; kept != 0; kept &= kept - 1)
      *child++ = fresh[std::countr_zero(kept)];
  }

  const PuzzleView<P>& view_;
  MemoryBudget& memory_;
  std::function<void(std::size_t)> claim_;
  Buffer<Node> fresh_;
  std::deque<Buffer<Node>> levels_;
  Tally tally_;
};

}  // namespace parproof::detail
