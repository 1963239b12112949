#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <thread>
#include <vector>

namespace parproof::detail {

/// Threads that stay together for many short rounds of work, since starting one takes as long as
/// hundreds of expansions. They start with the first round that needs them.
class Team {
 public:
  using Task = std::function<bool(unsigned worker, std::size_t index)>;

  explicit Team(unsigned threads) : threads_(threads) {}
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  /// Like `parallel_for`. It never waits for a helper that has not begun, so a busy machine makes
  /// it no slower than one thread.
  bool for_each(std::size_t count, const Task& task);

  /// For a team that has had no round yet. It spares waking the helpers only to end them.
  void leave_after_one_round() { is_leaving_ = true; }

 private:
  struct Round;

  void help(unsigned worker);

  unsigned threads_;
  std::atomic<Round*> open_ = nullptr;
  std::atomic<std::uint32_t> rounds_ = 0;
  /// The helpers that may have seen the open round.
  std::atomic<std::uint32_t> busy_ = 0;
  std::atomic<bool> is_leaving_ = false;
  std::vector<std::jthread> helpers_;
};

}  // namespace parproof::detail
