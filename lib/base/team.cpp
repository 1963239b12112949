#include "team.hpp"

#include <algorithm>
#include <chrono>
#include <exception>

#include "parproof/detail/parallel.hpp"

namespace parproof::detail {
namespace {

/// Waking a thread is slow, so it sleeps only when the wait has proved long.
void await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  const auto until = std::chrono::steady_clock::now() + std::chrono::microseconds(500);
  while (value == old && std::chrono::steady_clock::now() < until) std::this_thread::yield();
  value.wait(old);
}

}  // namespace

struct Team::Round {
  void work(unsigned worker) {
    try {
      for (std::size_t index = next++; index < count && going; index = next++) {
        if (!task(worker, index)) going = false;
      }
    } catch (...) {
      going = false;
      if (!has_failed.exchange(true)) failure = std::current_exception();
    }
  }

  std::size_t count;
  const Task& task;
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> going = true;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure{};
};

Team::~Team() {
  is_leaving_ = true;
  ++rounds_;
  rounds_.notify_all();
}

void Team::help(unsigned worker) {
  while (true) {
    const std::uint32_t seen = rounds_;
    ++busy_;
    if (Round* const round = open_; round != nullptr && worker < round->count) round->work(worker);
    --busy_;
    busy_.notify_one();
    if (is_leaving_) return;
    await_change(rounds_, seen);
  }
}

bool Team::for_each(std::size_t count, const Task& task) {
  Round round{count, task};
  if (count > 1 && threads_ > 1) {
    open_ = &round;
    ++rounds_;
    rounds_.notify_all();
  }
  while (helpers_.size() + 1 < std::min<std::size_t>(threads_, count)) {
    try {
      helpers_.emplace_back([this, worker = helpers_.size() + 1] { help(worker); });
    } catch (const std::exception&) {
      threads_ = helpers_.size() + 1;  // The system has no more; these do all the work.
    }
  }
  round.work(0);
  open_ = nullptr;
  for (std::uint32_t busy = busy_; busy != 0; busy = busy_) await_change(busy_, busy);
  if (round.failure) std::rethrow_exception(round.failure);
  return round.going;
}

bool parallel_for(unsigned threads, std::size_t count, const Team::Task& task) {
  Team team(threads);
  team.leave_after_one_round();
  return team.for_each(count, task);
}

}  // namespace parproof::detail
