#include "machine.hpp"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <thread>

#include "parproof/detail/memory.hpp"
#include "parproof/detail/parallel.hpp"

namespace parproof::detail {
namespace {

namespace fs = std::filesystem;

/// The number after `label` in a file, or its first word when there is no label.
std::optional<std::size_t> number_in(const fs::path& file, std::string_view label = {}) {
  std::ifstream input(file);
  for (std::string word; !label.empty() && input >> word && word != label;) {
  }
  std::size_t number = 0;
  if (input >> number) return number;
  return std::nullopt;
}

/// Where a version of control groups keeps its figures.
struct GroupFiles {
  const char* folder;
  const char* limit;
  const char* usage;
  const char* reclaimable;
};

std::size_t free_in_groups(const fs::path& root, const GroupFiles& files, fs::path group) {
  std::size_t least = std::numeric_limits<std::size_t>::max();
  while (true) {
    const fs::path folder = root / files.folder / group;
    if (const auto limit = number_in(folder / files.limit)) {
      std::size_t used = number_in(folder / files.usage).value_or(0);
      used -= std::min(used, number_in(folder / "memory.stat", files.reclaimable).value_or(0));
      least = std::min(least, *limit - std::min(*limit, used));
    }
    if (group.empty()) return least;
    group = group.parent_path();
  }
}

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

std::size_t free_memory(const fs::path& root) {
  constexpr GroupFiles version_1{"sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                 "memory.usage_in_bytes", "total_inactive_file"};
  constexpr GroupFiles version_2{"sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"};

  const auto kibibytes = number_in(root / "proc/meminfo", "MemAvailable:");
  std::size_t least = kibibytes ? *kibibytes * 1024 : sysconf(_SC_PHYS_PAGES) * page_bytes() / 2;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {  // NUMBER:CONTROLLERS:/PATH
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const fs::path group = fs::path(line.substr(line.find(":/") + 1)).relative_path();
    least = std::min(least, free_in_groups(root, unified ? version_2 : version_1, group));
  }
  return least;
}

std::size_t default_memory_limit() { return free_memory("/") / 5 * 4; }

std::size_t resident_bytes() {
  std::size_t mapped = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * page_bytes();
}

StackGuard::StackGuard() {
  // What one level of a recursion, and all that it calls, may use between two checks.
  static constexpr std::uintptr_t margin = std::uintptr_t{512} << 10;
  // A stack without a limit would otherwise grow outside the memory budget.
  constexpr std::uintptr_t most_bytes = std::uintptr_t{4} << 20;
  thread_local const std::uintptr_t lowest = [] {
    pthread_attr_t attributes;
    void* address = nullptr;
    std::size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return std::uintptr_t{0};
    pthread_attr_getstack(&attributes, &address, &size);
    pthread_attr_destroy(&attributes);
    return reinterpret_cast<std::uintptr_t>(address) + std::min<std::uintptr_t>(margin, size / 4);
  }();
  floor_ =
      std::max(lowest, reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - most_bytes);
}

unsigned available_cores() {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace parproof::detail
