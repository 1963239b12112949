#include "machine.hpp"

#include <fmt/format.h>
#include <pthread.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <fstream>
#include <optional>
#include <string>
#include <thread>
#include <vector>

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

/// The folders of the control groups around the process, in either version, for one controller.
std::vector<fs::path> groups_of(const fs::path& root, std::string_view controller) {
  std::vector<fs::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:/PATH.
  for (std::string controllers, path; groups.ignore(INT_MAX, ':') &&
                                      std::getline(groups, controllers, ':') &&
                                      std::getline(groups, path);) {
    if (!controllers.empty() &&
        fmt::format(",{},", controllers).find(fmt::format(",{},", controller)) == std::string::npos)
      continue;
    const fs::path top = root / "sys/fs/cgroup";
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      folders.push_back(top / controllers / group);
      if (controllers.size() > controller.size()) folders.push_back(top / controller / group);
      if (group.empty()) break;
    }
  }
  return folders;
}

std::size_t free_in_group(const fs::path& folder) {
  std::size_t limit = SIZE_MAX;
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"})
    limit = std::min(limit, number_in(folder / name).value_or(SIZE_MAX));
  if (limit == SIZE_MAX) return limit;
  const auto unified = number_in(folder / "memory.current");
  std::size_t used = unified ? *unified : number_in(folder / "memory.usage_in_bytes").value_or(0);
  for (const std::string cache : {"active_file", "inactive_file"})
    used -= std::min(
        used, number_in(folder / "memory.stat", unified ? cache : "total_" + cache).value_or(0));
  return limit - std::min(limit, used);
}

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

std::size_t free_memory(const fs::path& root) {
  const auto kibibytes = number_in(root / "proc/meminfo", "MemAvailable:");
  std::size_t least = kibibytes ? *kibibytes * 1024 : sysconf(_SC_PHYS_PAGES) * page_bytes() / 2;
  for (const fs::path& folder : groups_of(root, "memory"))
    least = std::min(least, free_in_group(folder));
  return least;
}

std::optional<unsigned> core_quota(const fs::path& root) {
  std::optional<unsigned> least;
  for (const fs::path& folder : groups_of(root, "cpu")) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0)
      least = std::min<std::int64_t>(least.value_or(UINT_MAX), (quota + period - 1) / period);
  }
  return least;
}

std::string machine_description() {
  utsname system{};
  uname(&system);
  std::string processor;
  std::ifstream processors("/proc/cpuinfo");
  for (std::string label; processor.empty() && std::getline(processors, label, ':');) {
    if (label.find("model name") != std::string::npos)
      std::getline(processors >> std::ws, processor);
  }
  return fmt::format("{} {}, {} cores, {} {}", processor, &system.machine[0], available_cores(),
                     &system.sysname[0], &system.release[0]);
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
  static const unsigned quota = core_quota("/").value_or(UINT_MAX);
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return std::min<unsigned>(quota, CPU_COUNT(&allowed));
#endif
  return std::clamp(std::thread::hardware_concurrency(), 1U, quota);
}

}  // namespace parproof::detail
