#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "cache/result_cache.hpp"
#include "input/load.hpp"
#include "parproof/detail/context.hpp"
#include "parproof/odds.hpp"

namespace parproof::workflow {

/// A level and what became of it. `result` means nothing when the level has an error.
struct Outcome {
  LoadedLevel loaded;
  Result<std::string> result{};
  bool cached = false;
  /// Where the solution starts from.
  std::unique_ptr<Position> start{};
  /// For an estimate: simulates games from there, within the level's limits. It takes seconds, and
  /// may be called only during `RunObserver::finish`.
  std::function<Playtest()> playtest{};
  /// When the level's time limit ends, if it has one.
  std::optional<std::chrono::steady_clock::time_point> deadline{};

  /// For work that follows the search: these limits, with only the time that it has left.
  [[nodiscard]] Options limits_left(Options limits) const;
};

struct SolverOptions {
  /// The limits hold for each level, but that on memory holds for all together.
  Options search{};
  /// Moves to make first, as the user typed them.
  std::string after{};
  /// Empty for no cache.
  Path cache{};
  /// The processes that share the search. There can then be only one level.
  detail::Cluster* cluster = nullptr;
  /// Moves to do without, as the user typed them.
  std::vector<std::string> forbidden{};
};

/// What tells the files of a search on disk from those of any other level's.
std::string disk_identity(const LoadedLevel& loaded, const Position& start);

/// Whether the options ask for the best solution, and not just for some. Throws `UsageError` unless
/// they name an algorithm and valid parameters for it.
bool asks_for_proof(const Options& options);

/// What a run over many levels tells its caller, always from one thread at a time.
struct RunObserver {
  /// Says whether to solve a level. It sees them all, in order, and may add to them.
  std::function<bool(LoadedLevel&)> admit{};
  /// Gets the outcome of each admitted level, in order.
  std::function<void(Outcome&)> finish{};
  /// Gets how many sources are done and, during a long search, its level and its state.
  std::function<void(std::size_t done, const LoadedLevel&, const Progress*)> progress{};
};

/// Solves levels through the cache, within one memory limit.
class LevelSolver {
 public:
  explicit LevelSolver(SolverOptions options);

  /// Every level first gets a moment on one thread, beside others. Those that need more then get
  /// all threads and all memory, one after another. Only a few hundred are loaded at a time.
  /// After an interrupt, levels that were not begun are left out.
  void run(const std::vector<Source>& sources, const Catalogue& catalogue,
           const RunObserver& observer);

  /// One level, with all threads.
  Outcome solve(LoadedLevel loaded);

  [[nodiscard]] const ResultCache& cache() const { return cache_; }

 private:
  struct Task;

  void run_window(std::vector<Task>& window, const RunObserver& observer);
  void prepare(Task& task) const;
  void search(Task& task, Options options);
  void try_briefly(Task& task);
  void search_fully(Task& task, std::function<void(const Progress&)> on_progress);
  void cross_check(Task& task);
  Playtest playtest(const Outcome& outcome);
  [[nodiscard]] bool interrupted() const;

  SolverOptions options_;
  unsigned threads_;
  bool many_levels_ = false;
  std::size_t window_levels_ = 1;
  ResultCache cache_;
  detail::MemoryBudget memory_;
};

}  // namespace parproof::workflow
