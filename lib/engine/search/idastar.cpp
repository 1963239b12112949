#include "search/idastar.hpp"

#include <deque>

#include "parproof/detail/facets/depth_first.hpp"
#include "parproof/detail/parallel.hpp"
#include "parproof/errors.hpp"
#include "search/handle_idastar.hpp"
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
      if (enough == 0 || enough > farthest ||
          !iteration->run(sample.key(number), enough, nullptr).solution.empty())
        continue;
      throw ContractError(
          "the puzzle's ability 'pruned' is false: skips() leaves out every best solution from " +
          bounds.space().describe(sample.key(number)));
    }
  });
}

class Deepening {
 public:
  Deepening(SearchBounds& bounds, const IdaSettings& settings, const DepthFirstFacet& facet)
      : bounds_(bounds), context_(bounds.context()), start_(bounds.space().start()) {
    const Space& space = bounds.space();
    const bool pruning = settings.pruning && space.abilities().has(Ability::pruned);
    if (pruning) {
      check_pruning(bounds, facet);
      basis_.insert("pruned");
    }
    if (space.abilities().has(Ability::in_place)) basis_.insert("in-place");
    for (unsigned thread = 0; thread < context_.threads(); ++thread) {
      TranspositionTable* table = nullptr;
      if (settings.table_bytes != 0) {
        table = &tables_.emplace_back(space.key_words(), settings.table_bytes / context_.threads(),
                                      context_.memory());
      }
      iterations_.push_back(facet.make(context_, table, pruning));
    }
  }

  void run(std::uint64_t enough_expansions) {
    const std::uint64_t before = context_.statistics().expanded;
    context_.count_generated(1);  // The start, as the literature counts.
    while (!bounds_.settled() && context_.statistics().expanded - before < enough_expansions) {
      context_.note_depth(bounds_.lower_bound());
      IdaIteration::Outcome outcome = run_pass(bounds_.lower_bound());
      std::size_t stored = 0;
      for (const TranspositionTable& table : tables_) stored += table.size();
      context_.note_stored(stored);
      if (!outcome.solution.empty()) {
        bounds_.offer(std::move(outcome.solution));
      } else if (outcome.least_cut == IdaIteration::nothing_cut) {
        bounds_.refute("every line of play ends unsolved or repeats a position", basis_);
      } else {
        bounds_.raise_lower_bound(outcome.least_cut, basis_);
      }
    }
  }

 private:
  /// Subtrees differ widely in size, so each thread needs many.
  static constexpr std::uint64_t subtrees_a_thread = 256;
  /// A pass that follows one with fewer expansions is not worth sharing.
  static constexpr std::uint64_t least_shared_work = 2000;

  IdaIteration::Outcome run_pass(int threshold) {
    const std::uint64_t expanded = context_.statistics().expanded;
    IdaIteration::Outcome outcome = iterations_.size() > 1 && last_work_ >= least_shared_work
                                        ? run_shared(threshold)
                                        : descend(0, threshold, nullptr);
    last_work_ = context_.statistics().expanded - expanded;
    return outcome;
  }

  IdaIteration::Outcome descend(std::size_t thread, int threshold, Subtrees* subtrees) {
    if (!tables_.empty()) {
      tables_[thread].begin_pass();
      tables_[thread].visit(start_.data(), 0);
    }
    return iterations_[thread]->run(start_, threshold, subtrees);
  }

  /// The least depth with enough subtrees; or the last with any.
  int split_depth(int threshold) {
    for (int depth = 1;; ++depth) {
      Subtrees counting{.depth = depth, .next = UINT64_MAX / 2};
      const std::uint64_t count = descend(0, threshold, &counting).subtrees;
      if (count == 0) return std::max(1, depth - 1);
      if (count >= subtrees_a_thread * iterations_.size()) return depth;
    }
  }

  IdaIteration::Outcome run_shared(int threshold) {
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
  Context& context_;
  Key start_;
  Basis basis_ = bounds_.assumptions();
  std::deque<TranspositionTable> tables_;  // One for each thread, or none.
  std::vector<std::unique_ptr<IdaIteration>> iterations_;
  std::uint64_t last_work_ = 0;
};

}  // namespace

void search_idastar(SearchBounds& bounds, const IdaSettings& settings) {
  const auto* facet = bounds.space().facet<DepthFirstFacet>();
  if (facet != nullptr && !settings.by_handle && !bounds.has_outside_bound()) {
    Deepening(bounds, settings, *facet).run(settings.enough_expansions);
  } else if (!bounds.settled()) {
    bounds.context().count_generated(1);
    Search search(bounds, {});
    search_idastar_by_handle(search, bounds.lower_bound());
  }
}

}  // namespace parproof::detail
