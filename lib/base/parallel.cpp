#include "parproof/detail/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace parproof::detail {

bool parallel_for(unsigned threads, std::size_t count,
                  const std::function<bool(unsigned worker, std::size_t index)>& task) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> going = true;
  std::mutex failing;
  std::exception_ptr failure;
  const auto work = [&](unsigned worker) {
    try {
      for (std::size_t index = next++; index < count && going; index = next++) {
        if (!task(worker, index)) going = false;
      }
    } catch (...) {
      going = false;
      const std::scoped_lock lock(failing);
      if (!failure) failure = std::current_exception();
    }
  };

  std::vector<std::jthread> helpers;
  for (unsigned worker = 1; worker < std::min<std::size_t>(threads, count); ++worker) {
    try {
      helpers.emplace_back(work, worker);
    } catch (const std::system_error&) {
      break;  // The system has no more threads; those that started do all the work.
    }
  }
  work(0);
  helpers.clear();
  if (failure) std::rethrow_exception(failure);
  return going;
}

}  // namespace parproof::detail
