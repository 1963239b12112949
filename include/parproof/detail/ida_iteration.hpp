#pragma once

#include <algorithm>
#include <atomic>
#include <climits>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "parproof/detail/batched_dfs.hpp"
#include "parproof/detail/instructions.hpp"
#include "parproof/detail/puzzle_view.hpp"
#include "parproof/detail/transposition_table.hpp"

namespace parproof::detail {

/// How threads share a pass. Each walks the whole tree down to `depth`, numbering the subtrees
/// there in the same way, and enters only those whose numbers it draws from `next`.
struct Subtrees {
  int depth = 0;
  std::atomic<std::uint64_t> next = 0;
  /// Makes all threads give up soon, with outcomes that prove nothing.
  std::atomic<bool> abandoned = false;
};

/// One pass of IDA*. This is the only search loop that is compiled for each puzzle: a node costs a
/// few nanoseconds, so even one call a node, as in search/handle_idastar.cpp, would show.
class IdaIteration {
 public:
  static constexpr int nothing_cut = INT_MAX;

  struct Outcome {
    /// Empty when there is no solution within the threshold.
    KeyPath solution;
    /// The least depth plus bound that was over the threshold.
    int least_cut = nothing_cut;
    /// How many were met, whether entered or not.
    std::uint64_t subtrees = 0;
  };

  virtual ~IdaIteration() = default;

  /// Searches below a state that is not solved; alone, if `subtrees` is null. Throws `Stopped`.
  virtual Outcome run(Keys root, int threshold, Subtrees* subtrees) = 0;
};

template <class P>
class PuzzleIdaIteration final : public IdaIteration {
 public:
  using State = typename P::State;
  using Move = typename P::Move;

  PuzzleIdaIteration(const PuzzleView<P>& view, Context& context, TranspositionTable* table,
                     bool pruning)
      : view_(view),
        context_(context),
        table_(table),
        pruning_(pruning && declares<P, Ability::pruned>),
        key_(view.codec.words()) {}

  ~PuzzleIdaIteration() override { settle_counts(); }

  Outcome run(Keys root, int threshold, Subtrees* subtrees) override {
    subtrees_ = subtrees;
    split_depth_ = subtrees != nullptr ? subtrees->depth : 0;
    met_ = drawn_ = 0;
    threshold_ = threshold;
    least_cut_ = nothing_cut;
    found_.clear();
    stack_ = StackGuard();
    State state = view_.codec.decode(root.data());
    try {
      if (has_wide_instructions()) {
        expand_root<declares<P, Ability::packed>>(state);
      } else {
        expand_root<false>(state);
      }
    } catch (const Abandoned&) {
      found_.clear();
    }
    settle_counts();

    Outcome outcome{.solution = {}, .least_cut = least_cut_, .subtrees = met_};
    if (found_.empty()) return outcome;
    outcome.solution.assign(root.begin(), root.end());
    std::for_each(found_.rbegin(), found_.rend(),
                  [&](const State& step) { view_.append_key(step, outcome.solution); });
    return outcome;
  }

 private:
  struct Abandoned : std::exception {};

  /// A batched search is tried at every so many depths.
  static constexpr int batching_stride = 8;

  /// Expansions between two looks at the limits.
  static constexpr std::size_t claim_size = 256;
  void settle_counts() {
    context_.refund(std::exchange(allowance_, 0));
    context_.count_generated(std::exchange(generated_, 0));
  }

  void count_expansions(std::size_t count) {
    stack_.check();
    while (allowance_ < count) renew_allowance();
    allowance_ -= count;
  }

  [[gnu::noinline]] void renew_allowance() {
    context_.count_generated(std::exchange(generated_, 0));
    if (subtrees_ != nullptr && subtrees_->abandoned) throw Abandoned();
    allowance_ += context_.claim(claim_size);
  }

  [[gnu::noinline]] bool takes_subtree() {
    if (++met_ > drawn_) drawn_ = ++subtrees_->next;
    return met_ == drawn_;
  }

  /// A state's scratch is still in use while the states below it are searched.
  StateSpace::Worker& worker_at([[maybe_unused]] std::size_t depth) {
    if constexpr (UsesScratch<P>) {
      if (depth == workers_.size()) workers_.push_back(view_.make_worker(WorkBudget(context_)));
      return *workers_[depth];
    }
    return no_scratch_;
  }

  bool skips(const State& state, const Move* last, const Move& move) const {
    if constexpr (declares<P, Ability::pruned>) {
      return pruning_ && last != nullptr && view_.puzzle.skips(state, *last, move);
    }
    return false;
  }

  /// Returns whether the state leads to a solution, and then records it.
  template <class Expand>
  bool visit(const State& state, int depth, const Expand& expand) {
    ++generated_;
    if (view_.failed(state)) return false;
    // Above the split all threads must see one tree. With pruning, what is searched below a state
    // depends on the move that led there, so a second visit at one depth is no repetition.
    if (table_ != nullptr && depth > split_depth_) {
      view_.codec.encode(state, key_.data());
      const auto visit = table_->visit(key_.data(), depth);
      if (visit == TranspositionTable::Visit::deeper) return false;
      if (visit == TranspositionTable::Visit::repeated && !pruning_) return false;
    }
    const int bound = view_.lower_bound(state);
    if (bound == INT_MAX) return false;
    const bool solved = bound == 0 && view_.puzzle.solved(state);
    const int total = depth + (solved ? 0 : std::clamp(bound, 1, nothing_cut / 4));
    if (total > threshold_) {
      least_cut_ = std::min(least_cut_, total);
      return false;
    }
    if (!solved && ((depth == split_depth_ && !takes_subtree()) || !expand())) return false;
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
    expand_copies<Wide>(state, nullptr, nullptr, 0);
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
  [[gnu::noinline]] bool expand_copies(const State& state, const State* parent, const Move* last,
                                       int depth) {
    return run_as<Wide>([&] {
      count_expansions(1);
      bool found = false;
      view_.successors(worker_at(depth), state, [&](const Move& move, const State& next) {
        if (found || (parent != nullptr && next == *parent) || skips(state, last, move)) return;
        found = visit(next, depth + 1,
                      [&] { return expand_copies<Wide>(next, &state, &move, depth + 1); });
      });
      return found;
    });
  }

  template <bool Wide>
  [[gnu::noinline]] bool expand_in_place(State& state, const Move* last, int depth) {
    return run_as<Wide>([&] {
      count_expansions(1);
      const P& puzzle = view_.puzzle;
      bool found = false;
      puzzle.moves(state, [&](const Move& move) {
        if (found || (last != nullptr && puzzle.undoes(*last, move)) || skips(state, last, move))
          return;
        const auto change = puzzle.apply(state, move);
        found = visit(state, depth + 1, [&] {
          return !is_barren(state, move, depth + 1) &&
                 expand_in_place<Wide>(state, &move, depth + 1);
        });
        puzzle.undo(state, move, change);
      });
      return found;
    });
  }

  /// Whether a subtree has been searched and holds no solution. Most hold none, and for them the
  /// order of the search makes no difference, to the result or to the counts. A subtree that holds
  /// one, or in which the node limit falls, is left uncounted and searched again in order.
  bool is_barren(const State& state, const Move& last, int depth) {
    if constexpr (Batchable<P>) {
      const int below = depth - std::max(split_depth_, batching_stride);
      if (table_ != nullptr || pruning_ || !view_.abilities.has(Ability::bounded)) return false;
      if (below < 0 || below % batching_stride != 0) return false;
      if (!batched_)
        batched_.emplace(view_, context_.memory(),
                         [this](std::size_t count) { count_expansions(count); });
      const auto tally = batched_->run(state, last, threshold_ - depth);
      if (tally.has_solution || tally.stopped_by == Limit::nodes) {
        context_.refund(tally.expanded);
        return false;
      }
      generated_ += tally.generated;
      if (tally.stopped_by != Limit::none) throw Stopped(tally.stopped_by);
      if (tally.least_excess < static_cast<unsigned>(nothing_cut - threshold_))
        least_cut_ = std::min(least_cut_, threshold_ + 1 + static_cast<int>(tally.least_excess));
      return true;
    }
    return false;
  }

  const PuzzleView<P>& view_;
  Context& context_;
  TranspositionTable* table_;
  bool pruning_;
  Key key_;
  Subtrees* subtrees_ = nullptr;
  int split_depth_ = 0;
  // The last subtree that this thread has met, and the last that it has drawn, counted from 1.
  std::uint64_t met_ = 0;
  std::uint64_t drawn_ = 0;
  int threshold_ = 0;
  int least_cut_ = nothing_cut;
  std::vector<State> found_;  // A solution's states, the last one first.
  StackGuard stack_;
  std::vector<std::unique_ptr<StateSpace::Worker>> workers_;  // By depth.
  StateSpace::Worker no_scratch_;
  std::size_t allowance_ = 0;
  std::uint64_t generated_ = 0;
  std::conditional_t<Batchable<P>, std::optional<BatchedDfs<P>>, std::monostate> batched_;
};

}  // namespace parproof::detail
