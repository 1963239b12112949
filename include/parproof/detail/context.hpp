#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "parproof/detail/memory.hpp"
#include "parproof/options.hpp"

namespace parproof::detail {

class Cluster;

/// The limits, counters and progress of one search. Its threads share it.
class Context {
 public:
  /// `shared` is the budget of a process that runs several searches. `cluster` has the other
  /// processes of a search that they share.
  explicit Context(Options options, MemoryBudget* shared = nullptr, Cluster* cluster = nullptr);

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] unsigned threads() const { return threads_; }
  void keep_to_one_thread() { threads_ = 1; }
  [[nodiscard]] MemoryBudget& memory() { return memory_; }
  [[nodiscard]] Cluster* cluster() const { return cluster_; }

  /// Throws `Stopped` when time is up or the user interrupts. Call it every few milliseconds.
  void check();

  /// The limit on time or nodes that has been reached, or the interrupt, or none.
  [[nodiscard]] Limit reached() const;

  /// Checks, and counts up to `wanted` expansions. Returns how many the node limit allows, and
  /// throws `Stopped` when it allows none.
  std::size_t claim(std::size_t wanted);
  /// Gives back claimed expansions that were not made.
  void refund(std::size_t unused) { expanded_ -= unused; }

  void count_generated(std::uint64_t states) { generated_ += states; }
  void note_stored(std::uint64_t states);
  /// Counts time as set-up. Not while other threads search.
  void note_setup(double seconds) { setup_seconds_ += seconds; }
  void note_depth(int depth) { depth_ = depth; }
  void note_lower_bound(int bound) { lower_bound_ = bound; }

  [[nodiscard]] Statistics statistics() const;

  /// How many levels of the run could share the tables that this search builds.
  std::size_t similar_levels = 1;

  /// Tightens the limits while it lives. Make it while no other thread is searching.
  class Slice {
   public:
    /// Allows `share` of the time and nodes that are left, and `nodes` at most.
    Slice(Context& context, double share, std::uint64_t nodes = UINT64_MAX);
    Slice(const Slice&) = delete;
    Slice& operator=(const Slice&) = delete;
    ~Slice();

   private:
    Context& context_;
    double deadline_;
    std::uint64_t node_limit_;
  };

 private:
  [[nodiscard]] double elapsed() const;

  Options options_;
  unsigned threads_;
  MemoryBudget memory_;
  Cluster* cluster_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  double deadline_;  // In seconds from `started_`, like `next_report_`.
  std::uint64_t node_limit_;

  double setup_seconds_ = 0;

  std::mutex reporting_;
  std::atomic<double> next_report_ = 0.1;
  std::atomic<int> depth_ = 0;
  std::atomic<int> lower_bound_ = 0;
  std::atomic<std::uint64_t> stored_ = 0;

  // Written for every batch, so kept off the cache lines that are only read.
  alignas(64) std::atomic<std::uint64_t> expanded_ = 0;
  std::atomic<std::uint64_t> generated_ = 0;
};

/// How much work to do before the next look at the limits, given how long so much has just taken.
std::size_t next_stride(std::size_t stride, std::chrono::steady_clock::duration taken,
                        std::size_t most);

}  // namespace parproof::detail
