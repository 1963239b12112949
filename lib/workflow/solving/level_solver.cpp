#include "solving/level_solver.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>

#include "analysis/chance/playtest.hpp"
#include "core/validation.hpp"
#include "parproof/detail/digest.hpp"
#include "parproof/detail/parallel.hpp"
#include "parproof/detail/search.hpp"
#include "portfolio/cross_check.hpp"
#include "solving/forbidding.hpp"

namespace parproof::workflow {
namespace {

/// The levels that are held at a time are outside the memory budget, so a small one gets fewer.
constexpr std::size_t most_in_window = 256;
constexpr std::size_t budget_a_level = std::size_t{8} << 20;

/// What follows a search that has used up its time still gets this long.
constexpr std::chrono::milliseconds finishing_time{100};

/// How long a level may run beside others. What it did by then is lost if it needs more.
constexpr double brief_seconds = 0.2;

std::optional<std::chrono::steady_clock::time_point> deadline_after(const Options& options,
                                                                    double seconds_spent) {
  if (!options.time_limit) return std::nullopt;
  const std::chrono::duration<double> left(
      std::clamp(options.time_limit->count() - seconds_spent, 0.0, 1e9));
  return std::chrono::steady_clock::now() + finishing_time +
         std::chrono::duration_cast<std::chrono::steady_clock::duration>(left);
}

std::unique_ptr<Position> position_after(const LoadedLevel& loaded,
                                         std::span<const std::string> moves) {
  std::unique_ptr<Position> position = loaded.level.start();
  for (const std::string& move : moves) {
    try {
      position->play(move);
    } catch (const IllegalMove& illegal) {
      throw UsageError(fmt::format("--after: {} is illegal: {}", in_quotes(move), illegal.what()));
    }
  }
  return position;
}

/// Whether a level's old solution would improve on a result that a limit cut short.
bool old_solution_improves(const Outcome& outcome, const Result<std::string>& kept) {
  if (kept.stopped_by == Limit::none || outcome.loaded.old_solution.empty()) return false;
  const detail::Replay replay = detail::replay_moves(*outcome.start, outcome.loaded.old_solution);
  return replay.fault.empty() && aims_at_goal(kept.objective) &&
         detail::first_of(replay.cost) < kept.cost.value_or(INT_MAX);
}

}  // namespace

std::string disk_identity(const LoadedLevel& loaded, const Position& start) {
  return fmt::format("{}\n{}\n{}{}", loaded.adapter->info().name, loaded.level.fingerprint,
                     start.state_text(),
                     loaded.forbidden.empty() ? "" : fmt::format("\nwithout {}", loaded.forbidden));
}

bool asks_for_proof(const Options& options) { return detail::asks_for_proof(options); }

Options Outcome::limits_left(Options limits) const {
  if (deadline) limits.time_limit = *deadline - std::chrono::steady_clock::now();
  return limits;
}

struct LevelSolver::Task {
  std::size_t source;
  Outcome outcome;
  std::string question{};
  bool begun = false;
  bool done = false;
  double seconds_spent = 0;
};

LevelSolver::LevelSolver(SolverOptions options)
    : options_(std::move(options)),
      threads_(options_.search.threads != 0 ? options_.search.threads : detail::available_cores()),
      cache_(options_.cache),
      memory_(options_.search.memory_limit ? *options_.search.memory_limit
                                           : detail::default_memory_limit()) {
  detail::check_algorithm(options_.search);
}

bool LevelSolver::interrupted() const {
  return options_.search.interrupt != nullptr && *options_.search.interrupt;
}

void LevelSolver::run(const std::vector<Source>& sources, const Catalogue& catalogue,
                      const RunObserver& observer) {
  const std::size_t window_size =
      std::clamp<std::size_t>(memory_.limit() / budget_a_level, 8, most_in_window);

  std::vector<Task> window;
  for (std::size_t source = 0; source < sources.size() && !interrupted(); ++source) {
    load_each(sources[source], catalogue, [&](LoadedLevel& loaded) {
      if (observer.admit && !observer.admit(loaded)) return true;
      window.push_back({source, {std::move(loaded)}});
      if (window.size() == window_size) run_window(window, observer);
      return !interrupted();
    });
  }
  run_window(window, observer);
}

Outcome LevelSolver::solve(LoadedLevel loaded) {
  Task task{0, {std::move(loaded)}};
  prepare(task);
  if (!task.done) search_fully(task, {});
  return std::move(task.outcome);
}

void LevelSolver::run_window(std::vector<Task>& window, const RunObserver& observer) {
  const auto report = [&](const Task& task, const Progress* progress) {
    if (observer.progress) observer.progress(task.source, task.outcome.loaded, progress);
  };
  window_levels_ = std::max(window_levels_, window.size());
  many_levels_ = many_levels_ || window.size() > 1;
  if (many_levels_ && options_.cluster != nullptr) {
    throw UsageError("a cluster solves one level at a time; for many, use verify --shard");
  }
  if (threads_ > 1 && window.size() > 1 && options_.search.disk.folder.empty()) {
    detail::parallel_for(threads_, window.size(), [&](unsigned worker, std::size_t index) {
      if (interrupted()) return false;
      if (worker == 0) report(window[index], nullptr);
      try_briefly(window[index]);
      return true;
    });
  }
  for (Task& task : window) {
    if (!task.begun && interrupted()) continue;
    report(task, nullptr);
    if (!task.begun) prepare(task);
    if (!task.done && (task.seconds_spent == 0 || !interrupted()))
      search_fully(task, [&](const Progress& progress) { report(task, &progress); });
    task.outcome.deadline = deadline_after(options_.search, task.seconds_spent);
    if (options_.search.cross_check && !task.outcome.loaded.level.error) cross_check(task);
    task.outcome.playtest = [&] { return playtest(task.outcome); };
    observer.finish(task.outcome);
    task.outcome.start.reset();
  }
  window.clear();
}

Playtest LevelSolver::playtest(const Outcome& outcome) {
  detail::Context context(outcome.limits_left(options_.search), &memory_);
  PlaytestPlan plan;
  if (options_.search.samples != 0) plan.games = options_.search.samples;
  return detail::play_games(detail::Space(*outcome.start, context), context, plan);
}

void LevelSolver::prepare(Task& task) const {
  Outcome& outcome = task.outcome;
  task.begun = true;
  task.done = true;
  if (outcome.loaded.level.error) return;
  const std::vector<std::string> after = split_moves(options_.after, *outcome.loaded.adapter);
  try {
    outcome.start = position_after(outcome.loaded, after);
    if (!options_.forbidden.empty())
      outcome.start =
          forbid_moves(outcome.loaded, *outcome.start, options_.forbidden, options_.search);
  } catch (const UsageError& error) {
    outcome.loaded.level.error = InputError(0, error.what());
    return;
  }
  task.question = cache_.question(outcome.loaded, *outcome.start, after, options_.search);
  auto kept = cache_.find(task.question, *outcome.start, options_.search);
  if (kept && old_solution_improves(outcome, *kept)) kept.reset();
  task.done = outcome.cached = kept.has_value();
  if (kept) outcome.result = std::move(*kept);
}

void LevelSolver::search(Task& task, Options options) {
  Outcome& outcome = task.outcome;
  options.cross_check = false;  // It comes afterwards, so that it checks the cache too.
  std::vector<std::vector<std::string>> known;
  for (const Note& note : outcome.loaded.level.notes) known.push_back(note.moves);
  if (!outcome.loaded.old_solution.empty()) known.push_back(outcome.loaded.old_solution);
  if (Disk& disk = options.disk; !disk.folder.empty() || options_.cluster != nullptr) {
    disk.identity = disk_identity(outcome.loaded, *outcome.start);
    if (many_levels_) disk.folder += "/" + detail::digest_of(disk.identity).substr(0, 12);
  }
  try {
    detail::Context context(options_for(outcome.loaded, std::move(options)), &memory_,
                            options_.cluster);
    context.similar_levels = window_levels_;
    Result<std::string> result = detail::solve_position(*outcome.start, context, known);
    task.seconds_spent = result.statistics.seconds += task.seconds_spent;
    outcome.result = std::move(result);
  } catch (const UsageError& error) {
    outcome.loaded.level.error = InputError(0, error.what());
    task.done = true;
  } catch (const ContractError& error) {
    outcome.loaded.level.error = InputError(0, error.what());
    task.done = true;
  }
}

void LevelSolver::search_fully(Task& task, std::function<void(const Progress&)> on_progress) {
  Options options = options_.search;
  if (options.time_limit) *options.time_limit -= std::chrono::duration<double>(task.seconds_spent);
  options.on_progress = std::move(on_progress);
  search(task, std::move(options));
  if (!task.done) cache_.keep(task.question, options_.search, task.outcome.result);
}

void LevelSolver::cross_check(Task& task) {
  Options options = options_.search;
  if (options.time_limit) *options.time_limit -= std::chrono::duration<double>(task.seconds_spent);
  detail::Context context(std::move(options), &memory_);
  Result<std::string>& result = task.outcome.result;
  try {
    result.cross_checked =
        detail::cross_check(detail::Space(*task.outcome.start, context), context, result);
  } catch (const std::logic_error& error) {
    throw std::logic_error(fmt::format("{}: {}", task.outcome.loaded.name, error.what()));
  }
}

void LevelSolver::try_briefly(Task& task) {
  const Adapter* adapter = task.outcome.loaded.adapter;
  if (adapter != nullptr && adapter->info().single_threaded) return;
  prepare(task);
  if (task.done) return;
  // A level with so short a limit could not make up for a second start, so it gets just one.
  const auto limit = options_.search.time_limit;
  if (limit && limit->count() < 5 * brief_seconds) return;

  std::atomic<bool> stop = false;
  Options options = options_.search;
  options.threads = 1;
  options.interrupt = &stop;
  options.on_progress = [&](const Progress& progress) {
    stop = progress.statistics.seconds >= brief_seconds || interrupted();
  };
  search(task, std::move(options));
  if (task.done) return;
  const Limit reached = task.outcome.result.stopped_by;
  task.done = reached == Limit::none || reached == Limit::nodes;
  if (task.done) cache_.keep(task.question, options_.search, task.outcome.result);
}

}  // namespace parproof::workflow
