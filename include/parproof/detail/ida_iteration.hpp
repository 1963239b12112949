#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <climits>
#include <cstdint>
#include <limits>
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
/// few nanoseconds, so even one call a node, as in search/batch_iteration.cpp, would show.
class IdaIteration {
 public:
  static constexpr TotalCost nothing_cut = UINT64_MAX;

  struct Outcome {
    /// Empty when there is no solution within the threshold.
    KeyPath solution;
    /// The least cost plus bound that was over the threshold.
    TotalCost least_cut = nothing_cut;
    /// How many were met, whether entered or not.
    std::uint64_t subtrees = 0;
  };

  virtual ~IdaIteration() = default;

  /// Searches below a state that is not solved; alone, if `subtrees` is null. Throws `Stopped`.
  virtual Outcome run(Keys root, TotalCost threshold, Subtrees* subtrees) = 0;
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

  Outcome run(Keys root, TotalCost threshold, Subtrees* subtrees) override {
    subtrees_ = subtrees;
    split_depth_ = subtrees != nullptr ? subtrees->depth : 0;
    met_ = drawn_ = 0;
    threshold_ = is_costed ? threshold : std::min<TotalCost>(threshold >> 32, INT_MAX / 2);
    least_cut_ = no_cut;
    plateau_.clear();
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

    Outcome outcome{.solution = {}, .subtrees = met_};
    if (least_cut_ != no_cut)
      outcome.least_cut = static_cast<TotalCost>(least_cut_) << (is_costed ? 0 : 32);
    if (found_.empty()) return outcome;
    outcome.solution.assign(root.begin(), root.end());
    std::for_each(found_.rbegin(), found_.rend(),
                  [&](const State& step) { view_.append_key(step, outcome.solution); });
    return outcome;
  }

 private:
  struct Abandoned : std::exception {};

  static constexpr bool is_costed = declares<P, Ability::costed>;

  /// Without costs, what has been spent is the depth.
  using Spent = std::conditional_t<is_costed, TotalCost, int>;
  static constexpr Spent no_cut = std::numeric_limits<Spent>::max();

  struct Place {
    int depth = 0;
    [[no_unique_address]] std::conditional_t<is_costed, TotalCost, std::monostate> cost{};

    [[nodiscard]] Spent spent() const {
      if constexpr (is_costed) {
        return cost;
      } else {
        return depth;
      }
    }
  };

  /// A batched search is tried at every so many depths.
  static constexpr int batching_stride = 8;

  /// The most expansions between two looks at the limits. Slow ones get more looks.
  static constexpr std::size_t most_claimed = 1024;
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
    const auto now = std::chrono::steady_clock::now();
    claim_size_ = next_stride(claim_size_, now - std::exchange(claimed_at_, now), most_claimed);
    allowance_ += context_.claim(claim_size_);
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

  [[nodiscard]] Place after(Place place, const State& state, const Move& move) const {
    ++place.depth;
    if constexpr (is_costed) place.cost = sum_of(place.cost, view_.cost(state, move));
    return place;
  }

  /// Whether an unsolved state with this bound, or a solved one, is beyond the threshold.
  bool is_cut(Place place, int bound, bool solved) {
    if (bound == INT_MAX) return true;
    const Spent left = solved ? 0 : std::clamp(bound, is_costed ? 0 : 1, INT_MAX / 4);
    const Spent total = place.spent() + (left << (is_costed ? 32 : 0));
    if (total > threshold_) least_cut_ = std::min(least_cut_, total);
    return total > threshold_;
  }

  /// Above the split all threads must see one tree. With pruning, what is searched below a state
  /// depends on the move that led there, and the table does not know second costs, so in those
  /// cases a second visit at one cost is no repetition.
  bool is_in_table(const State& state, Place place) {
    if (table_ == nullptr || place.depth <= split_depth_) return false;
    view_.codec.encode(state, key_.data());
    const auto visit = table_->visit(
        key_.data(),
        static_cast<int>(std::min<Spent>(place.spent() >> (is_costed ? 32 : 0), INT_MAX)));
    return visit == TranspositionTable::Visit::deeper ||
           (visit == TranspositionTable::Visit::repeated && !pruning_ &&
            !view_.abilities.has(Ability::two_costs));
  }

  /// Returns whether the state leads to a solution, and then records it.
  template <class Expand>
  bool visit(const State& state, Place place, const Expand& expand) {
    ++generated_;
    if (view_.failed(state) || is_in_table(state, place)) return false;
    if constexpr (is_costed) {
      if (!plateau_.empty() && std::ranges::find(plateau_, state) != plateau_.end()) return false;
    }
    const int bound = view_.lower_bound(state);
    const bool solved = bound == 0 && view_.puzzle.solved(state);
    if (is_cut(place, bound, solved)) return false;
    if (!solved && ((place.depth == split_depth_ && !takes_subtree()) || !expand())) return false;
    found_.push_back(state);
    return true;
  }

  /// Calls `try_move(place after it)`. Free moves may form a cycle, so the states that they have
  /// left on this path are remembered.
  template <class Try>
  bool take(Place place, const State& state, const Move& move, const Try& try_move) {
    const Place next = after(place, state, move);
    const bool is_free = is_costed && next.spent() == place.spent();
    if (is_free) [[unlikely]]
      plateau_.push_back(state);
    const bool found = try_move(next);
    if (is_free) [[unlikely]]
      plateau_.pop_back();
    return found;
  }

  template <bool Wide>
  void expand_root(State& state) {
    if constexpr (declares<P, Ability::in_place>) {
      if (view_.abilities.has(Ability::in_place)) {
        expand_in_place<Wide>(state, nullptr, {});
        return;
      }
    }
    expand_copies<Wide>(state, nullptr, nullptr, {});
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
                                       Place place) {
    return run_as<Wide>([&] {
      count_expansions(1);
      bool found = false;
      view_.successors(worker_at(place.depth), state, [&](const Move& move, const State& next) {
        if (found || (parent != nullptr && next == *parent) || skips(state, last, move)) return;
        if (claim_size_ == 1) [[unlikely]]
          context_.check();
        found = take(place, state, move, [&](Place below) {
          return visit(next, below,
                       [&] { return expand_copies<Wide>(next, &state, &move, below); });
        });
      });
      return found;
    });
  }

  template <bool Wide>
  [[gnu::noinline]] bool expand_in_place(State& state, const Move* last, Place place) {
    return run_as<Wide>([&] {
      count_expansions(1);
      const P& puzzle = view_.puzzle;
      bool found = false;
      puzzle.moves(state, [&](const Move& move) {
        if (found || (last != nullptr && puzzle.undoes(*last, move)) || skips(state, last, move))
          return;
        if (is_cut_untried(state, move, place)) return;
        found = take(place, state, move, [&](Place below) {
          const auto change = puzzle.apply(state, move);
          const bool solves = visit(state, below, [&] {
            return !is_barren(state, move, below.depth) &&
                   expand_in_place<Wide>(state, &move, below);
          });
          puzzle.undo(state, move, change);
          return solves;
        });
      });
      return found;
    });
  }

  /// Most moves lead beyond the threshold, and some puzzles can tell that without making them.
  bool is_cut_untried([[maybe_unused]] const State& state, [[maybe_unused]] const Move& move,
                      [[maybe_unused]] Place place) {
    if constexpr (requires { view_.puzzle.bound_after(state, move); }) {
      const int bound = view_.puzzle.bound_after(state, move);
      if (!view_.abilities.has(Ability::bounded) ||
          !is_cut(after(place, state, move), bound, bound == 0))
        return false;
      ++generated_;
      return true;
    }
    return false;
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
      if (tally.least_excess < static_cast<unsigned>(no_cut - threshold_))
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
  Spent threshold_ = 0;
  Spent least_cut_ = no_cut;
  std::vector<State> plateau_;
  std::vector<State> found_;  // A solution's states, the last one first.
  StackGuard stack_;
  std::vector<std::unique_ptr<StateSpace::Worker>> workers_;  // By depth.
  StateSpace::Worker no_scratch_;
  std::size_t allowance_ = 0;
  std::size_t claim_size_ = 1;
  std::chrono::steady_clock::time_point claimed_at_;
  std::uint64_t generated_ = 0;
  std::conditional_t<Batchable<P>, std::optional<BatchedDfs<P>>, std::monostate> batched_;
};

}  // namespace parproof::detail
