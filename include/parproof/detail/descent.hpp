#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>
#include <optional>
#include <vector>

#include "parproof/detail/instructions.hpp"
#include "parproof/detail/puzzle_view.hpp"
#include "parproof/detail/transposition_table.hpp"

namespace parproof::detail {

/// One pass of IDA*. This is the only loop that is compiled for each puzzle.
class Descent {
 public:
  static constexpr int nothing_cut = INT_MAX;

  struct Outcome {
    /// Empty when there is no solution within the threshold.
    Trail solution;
    /// The least depth plus bound that was over the threshold.
    int least_cut = nothing_cut;
  };

  virtual ~Descent() = default;

  /// Searches below a state that is not solved. Throws `Stopped`.
  virtual Outcome run(Keys root, int threshold) = 0;
};

template <class P>
class PuzzleDescent final : public Descent {
 public:
  using State = typename P::State;
  using Move = typename P::Move;

  PuzzleDescent(const PuzzleView<P>& view, Context& context, TranspositionTable* table)
      : view_(view), context_(context), table_(table), key_(view.codec.words()) {}

  ~PuzzleDescent() override { settle_counts(); }

  Outcome run(Keys root, int threshold) override {
    threshold_ = threshold;
    least_cut_ = nothing_cut;
    found_.clear();
    stack_top_ = stack_address();
    State state = view_.codec.decode(root.data());
    if (has_wide_instructions()) {
      expand_root<true>(state);
    } else {
      expand_root<false>(state);
    }
    settle_counts();

    Outcome outcome{.solution = {}, .least_cut = least_cut_};
    if (found_.empty()) return outcome;
    outcome.solution.assign(root.begin(), root.end());
    std::for_each(found_.rbegin(), found_.rend(),
                  [&](const State& step) { view_.append_key(step, outcome.solution); });
    return outcome;
  }

 private:
  /// Expansions between two looks at the limits.
  static constexpr std::size_t claim_size = 256;
  /// Threads have 8 MiB of stack by default. A deeper search has run out of memory.
  static constexpr std::uintptr_t most_stack_bytes = std::uintptr_t{4} << 20;

  static std::uintptr_t stack_address() {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  }

  void settle_counts() {
    context_.refund(std::exchange(allowance_, 0));
    context_.count_generated(std::exchange(generated_, 0));
  }

  void count_expansion() {
    if (stack_top_ > stack_address() + most_stack_bytes) throw Stopped(Limit::memory);
    if (allowance_ == 0) {
      settle_counts();
      allowance_ = context_.claim(claim_size);
    }
    --allowance_;
  }

  /// Returns whether the state leads to a solution, and then records it.
  template <class Expand>
  bool visit(const State& state, int depth, const Expand& expand) {
    ++generated_;
    if (view_.failed(state)) return false;
    if (table_ != nullptr) {
      view_.codec.encode(state, key_.data());
      if (!table_->visit(key_.data(), depth)) return false;
    }
    const int bound = view_.lower_bound(state);
    const bool solved = bound == 0 && view_.puzzle.solved(state);
    const int total = depth + (solved ? 0 : std::max(bound, 1));
    if (total > threshold_) {
      least_cut_ = std::min(least_cut_, total);
      return false;
    }
    if (!solved && !expand()) return false;
    found_.push_back(state);
    return true;
  }

  template <bool Wide>
  void expand_root(State& state) {
    if constexpr (declares<P, Ability::in_place>) {
      if (view_.abilities.has(Ability::in_place)) {
        expand_in_place<Wide>(state, nullptr, 0);
        return;
      }
    }
    expand_copies<Wide>(state, nullptr, 0);
  }

  template <bool Wide, class Work>
  static bool run_as(const Work& work) {
    if constexpr (Wide) {
      return run_wide(work);
    } else {
      return work();
    }
  }

  template <bool Wide>
  [[gnu::noinline]] bool expand_copies(const State& state, const State* parent, int depth) {
    return run_as<Wide>([&] {
      count_expansion();
      bool found = false;
      view_.puzzle.successors(state, [&](const Move& /*move*/, const State& next) {
        if (found || (parent != nullptr && next == *parent)) return;
        found =
            visit(next, depth + 1, [&] { return expand_copies<Wide>(next, &state, depth + 1); });
      });
      return found;
    });
  }

  template <bool Wide>
  [[gnu::noinline]] bool expand_in_place(State& state, const Move* last, int depth) {
    return run_as<Wide>([&] {
      count_expansion();
      const P& puzzle = view_.puzzle;
      bool found = false;
      puzzle.moves(state, [&](const Move& move) {
        if (found || (last != nullptr && puzzle.undoes(*last, move))) return;
        const auto change = puzzle.apply(state, move);
        found =
            visit(state, depth + 1, [&] { return expand_in_place<Wide>(state, &move, depth + 1); });
        puzzle.undo(state, move, change);
      });
      return found;
    });
  }

  const PuzzleView<P>& view_;
  Context& context_;
  TranspositionTable* table_;
  Key key_;
  int threshold_ = 0;
  int least_cut_ = nothing_cut;
  std::vector<State> found_;  // A solution's states, the last one first.
  std::uintptr_t stack_top_ = 0;
  std::size_t allowance_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace parproof::detail
