#include "search/idastar.hpp"

#include <deque>

#include "parproof/detail/facets/depth_first.hpp"
#include "parproof/detail/parallel.hpp"
#include "parproof/errors.hpp"
#include "search/batch_iteration.hpp"
#include "techniques/pattern/pattern_builder.hpp"

namespace parproof::detail {
namespace {

/// From the sampled states near a goal, pruned search must still find a way that is short enough.
void check_pruning(const SearchBounds& bounds, const DepthFirstFacet& facet) {
  constexpr int farthest = 4;
  constexpr std::uint64_t most_expansions = 2000;
  const LevelSample& sample = bounds.sample();
  Context own({.threads = 1, .node_limit = most_expansions, .memory_limit = SIZE_MAX});
  const std::unique_ptr<IdaIteration> iteration = facet.make(own, nullptr, true);
  limit_met_by([&] {
    for (std::size_t number = 0; number < sample.states().size(); ++number) {
      const int enough = sample.states()[number].enough;
      if (sample.states()[number].kind != StateKind::normal || enough > farthest ||
          !iteration->run(sample.key(number), total_of({enough, INT_MAX}), nullptr)
               .solution.empty())
        continue;
      throw ContractError(
          "the puzzle's ability 'pruned' is false: skips() leaves out every best solution from " +
          bounds.space().describe(sample.key(number)));
    }
  });
}

class Deepening {
 public:
  Deepening(SearchBounds& bounds, const IdaSettings& settings)
      : bounds_(bounds),
        settings_(settings),
        context_(bounds.context()),
        start_(bounds.space().start()) {
    const Space& space = bounds.space();
    const auto* facet = space.facet<DepthFirstFacet>();
    if (facet == nullptr || settings.by_handle || bounds.has_outside_bound()) {
      iterations_.push_back(make_batch_iteration(bounds));
      is_inlined_ = false;
      return;
    }
    const bool pruning = settings.pruning && space.abilities().has(Ability::pruned);
    if (pruning) {
      check_pruning(bounds, *facet);
      basis_.insert("pruned");
    }
    if (space.abilities().has(Ability::in_place)) basis_.insert("in-place");
    for (unsigned thread = 0; thread < context_.threads(); ++thread) {
      TranspositionTable* table = nullptr;
      if (settings.table_bytes != 0) {
        table = &tables_.emplace_back(space.key_words(), settings.table_bytes / context_.threads(),
                                      context_.memory());
      }
      iterations_.push_back(facet->make(context_, table, pruning));
    }
  }

  Deepening(const Deepening&) = delete;
  Deepening& operator=(const Deepening&) = delete;

  ~Deepening() {
    if (is_inlined_) bounds_.count_onward(context_.statistics().generated - before_.generated);
  }

  void run() {
    context_.count_generated(1);  // The start, as the literature counts.
    std::uint64_t budget = 0;
    while (!bounds_.settled() &&
           context_.statistics().expanded - before_.expanded < settings_.enough_expansions) {
      bounds_.before_step(static_cast<double>(most_growth * last_work_));
      clear_up_to(bounds_.lower_bound());
      if (!settings_.budgeted) continue;
      budget = std::max(last_work_ < least_growth * budget ? leap(budget) : last_work_,
                        least_growth * budget);
    }
  }

 private:
  /// Budgeted tree search wants each pass between these many times as long as the last.
  static constexpr std::uint64_t least_growth = 2;
  static constexpr std::uint64_t most_growth = 8;

  /// Rules out, or finds the best of, all solutions whose first cost is this or less.
  void clear_up_to(int cost) {
    const auto work_before = context_.statistics().expanded;
    while (!bounds_.settled() && bounds_.lower_bound() <= cost) {
      context_.note_depth(cost);
      IdaIteration::Outcome outcome =
          run_pass(std::min(total_of({cost, INT_MAX}), bounds_.upper_total() - 1));
      std::size_t stored = 0;
      for (const TranspositionTable& table : tables_) stored += table.size();
      context_.note_stored(stored);
      if (!outcome.solution.empty()) {
        bounds_.offer(std::move(outcome.solution));
      } else if (outcome.least_cut == IdaIteration::nothing_cut) {
        bounds_.conclude("every line of play ends unsolved or repeats a position", basis_);
      } else {
        bounds_.raise_lower_total(std::min(outcome.least_cut, bounds_.upper_total()), basis_);
      }
    }
    last_work_ = context_.statistics().expanded - work_before;
  }

  /// Looks for a threshold whose pass is a few times the budget: by steps that double until one is
  /// too long, and then by halving. Returns the work of the last whole pass.
  std::uint64_t leap(std::uint64_t budget) {
    std::uint64_t work = last_work_;
    std::int64_t too_high = INT_MAX;
    // The last leap is a good guess at this one.
    std::int64_t step = std::max<std::int64_t>(1, last_leap_ / 2);
    const int from = bounds_.lower_bound();
    for (; !bounds_.settled() && work < least_growth * budget && bounds_.lower_bound() < too_high;
         step *= 2) {
      const std::int64_t lowest = bounds_.lower_bound();
      const auto cost = static_cast<int>(std::min(lowest + step, (lowest + too_high) / 2));
      step = std::min<std::int64_t>(step, INT_MAX);
      try {
        const Context::Slice slice(context_, 1, most_growth * budget);
        clear_up_to(cost);
        work = last_work_;
      } catch (const Stopped& stop) {
        if (stop.limit != Limit::nodes || context_.reached() != Limit::none) throw;
        too_high = cost;
      }
    }
    last_leap_ = bounds_.lower_bound() - from;
    return work;
  }

  /// Subtrees differ widely in size, so each thread needs many.
  static constexpr std::uint64_t subtrees_a_thread = 256;
  /// A pass that follows one with fewer expansions is not worth sharing.
  static constexpr std::uint64_t least_shared_work = 2000;

  IdaIteration::Outcome run_pass(TotalCost threshold) {
    return iterations_.size() > 1 && last_work_ >= least_shared_work
               ? run_shared(threshold)
               : descend(0, threshold, nullptr);
  }

  IdaIteration::Outcome descend(std::size_t thread, TotalCost threshold, Subtrees* subtrees) {
    if (!tables_.empty()) {
      tables_[thread].begin_pass();
      tables_[thread].visit(start_.data(), 0);
    }
    return iterations_[thread]->run(start_, threshold, subtrees);
  }

  /// The least depth with enough subtrees; or the last with any.
  int split_depth(TotalCost threshold) {
    for (int depth = 1;; ++depth) {
      Subtrees counting{.depth = depth, .next = UINT64_MAX / 2};
      const std::uint64_t count = descend(0, threshold, &counting).subtrees;
      if (count == 0) return std::max(1, depth - 1);
      if (count >= subtrees_a_thread * iterations_.size()) return depth;
    }
  }

  IdaIteration::Outcome run_shared(TotalCost threshold) {
    const auto tables_before = ready_tables();
    Subtrees subtrees{.depth = split_depth(threshold)};
    std::vector<IdaIteration::Outcome> outcomes(iterations_.size());
    try {
      parallel_for(context_.threads(), outcomes.size(),
                   [&](unsigned /*worker*/, std::size_t thread) {
                     try {
                       outcomes[thread] = descend(thread, threshold, &subtrees);
                     } catch (...) {
                       subtrees.abandoned = true;
                       throw;
                     }
                     if (!outcomes[thread].solution.empty()) subtrees.abandoned = true;
                     return !subtrees.abandoned;
                   });
    } catch (const Stopped&) {
      // One thread may have found a solution while another met a limit.
      for (IdaIteration::Outcome& outcome : outcomes) {
        if (!outcome.solution.empty()) return std::move(outcome);
      }
      throw;
    }
    IdaIteration::Outcome whole;
    for (IdaIteration::Outcome& outcome : outcomes) {
      if (!outcome.solution.empty()) return std::move(outcome);
      whole.least_cut = std::min(whole.least_cut, outcome.least_cut);
    }
    // Another level's search may have finished a table, and then the threads saw different trees.
    return ready_tables() == tables_before ? whole : run_shared(threshold);
  }

  [[nodiscard]] std::ptrdiff_t ready_tables() const {
    return std::ranges::count_if(patterns_of(bounds_.space()),
                                 [](const auto& pattern) { return pattern->table() != nullptr; });
  }

  SearchBounds& bounds_;
  IdaSettings settings_;
  Context& context_;
  Statistics before_ = context_.statistics();
  Key start_;
  Basis basis_ = bounds_.assumptions();
  std::deque<TranspositionTable> tables_;  // One for each thread, or none.
  std::vector<std::unique_ptr<IdaIteration>> iterations_;
  bool is_inlined_ = true;
  std::uint64_t last_work_ = 0;
  int last_leap_ = 0;
};

}  // namespace

void search_idastar(SearchBounds& bounds, const IdaSettings& settings) {
  Deepening(bounds, settings).run();
}

}  // namespace parproof::detail
