#include "search/idastar.hpp"

#include <deque>

#include "parproof/detail/descent.hpp"
#include "parproof/detail/parallel.hpp"

namespace parproof::detail {
namespace {

class Deepening {
 public:
  Deepening(Proof& proof, std::size_t table_bytes, bool pruning)
      : proof_(proof), context_(proof.context()), start_(proof.space().start()) {
    const Space& space = proof.space();
    pruning = pruning && space.abilities().has(Ability::pruned);
    for (unsigned thread = 0; thread < context_.threads(); ++thread) {
      TranspositionTable* table = nullptr;
      if (table_bytes != 0) {
        table = &tables_.emplace_back(space.key_words(), table_bytes / context_.threads(),
                                      context_.memory());
      }
      descents_.push_back(space.descent(table, pruning));
    }
  }

  void run() {
    context_.count_generated(1);  // The start, as the literature counts.
    while (!proof_.settled()) {
      context_.note_depth(proof_.lower_bound());
      Descent::Outcome outcome = run_pass(proof_.lower_bound());
      std::size_t stored = 0;
      for (const TranspositionTable& table : tables_) stored += table.size();
      context_.note_stored(stored);
      if (!outcome.solution.empty()) {
        proof_.offer(std::move(outcome.solution));
      } else if (outcome.least_cut == Descent::nothing_cut) {
        proof_.refute("every line of play ends unsolved or repeats a position");
      } else {
        proof_.raise_lower_bound(outcome.least_cut);
      }
    }
  }

 private:
  /// Subtrees differ widely in size, so each thread needs many.
  static constexpr std::uint64_t subtrees_a_thread = 256;
  /// A pass that follows one with fewer expansions is not worth sharing.
  static constexpr std::uint64_t least_shared_work = 2000;

  Descent::Outcome run_pass(int threshold) {
    const std::uint64_t expanded = context_.statistics().expanded;
    Descent::Outcome outcome = descents_.size() > 1 && last_work_ >= least_shared_work
                                   ? run_shared(threshold)
                                   : descend(0, threshold, nullptr);
    last_work_ = context_.statistics().expanded - expanded;
    return outcome;
  }

  Descent::Outcome descend(std::size_t thread, int threshold, Subtrees* subtrees) {
    if (!tables_.empty()) {
      tables_[thread].begin_pass();
      tables_[thread].visit(start_.data(), 0);
    }
    return descents_[thread]->run(start_, threshold, subtrees);
  }

  /// The least depth with enough subtrees; or the last with any.
  int split_depth(int threshold) {
    for (int depth = 1;; ++depth) {
      Subtrees counting{.depth = depth, .next = UINT64_MAX / 2};
      const std::uint64_t count = descend(0, threshold, &counting).subtrees;
      if (count == 0) return std::max(1, depth - 1);
      if (count >= subtrees_a_thread * descents_.size()) return depth;
    }
  }

  Descent::Outcome run_shared(int threshold) {
    const auto tables_before = ready_tables();
    Subtrees subtrees{.depth = split_depth(threshold)};
    std::vector<Descent::Outcome> outcomes(descents_.size());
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
      for (Descent::Outcome& outcome : outcomes) {
        if (!outcome.solution.empty()) return std::move(outcome);
      }
      throw;
    }
    Descent::Outcome whole;
    for (Descent::Outcome& outcome : outcomes) {
      if (!outcome.solution.empty()) return std::move(outcome);
      whole.least_cut = std::min(whole.least_cut, outcome.least_cut);
    }
    // Another level's search may have finished a table, and then the threads saw different trees.
    return ready_tables() == tables_before ? whole : run_shared(threshold);
  }

  [[nodiscard]] std::ptrdiff_t ready_tables() const {
    return std::ranges::count_if(proof_.space().patterns(),
                                 [](const auto& pattern) { return pattern->table() != nullptr; });
  }

  Proof& proof_;
  Context& context_;
  Key start_;
  std::deque<TranspositionTable> tables_;  // One for each thread, or none.
  std::vector<std::unique_ptr<Descent>> descents_;
  std::uint64_t last_work_ = 0;
};

}  // namespace

void search_idastar(Proof& proof, std::size_t table_bytes, bool pruning) {
  Deepening(proof, table_bytes, pruning).run();
}

}  // namespace parproof::detail
