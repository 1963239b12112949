#include "machine.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

TEST(FreeMemory, IsTheLeastThatTheMachineAndItsContainersHave) {
  const Sandbox root;
  root.write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
  EXPECT_EQ(detail::free_memory(root.path()), 8000U * 1024);

  root.write("proc/self/cgroup", "0::/outer/inner\n");
  root.write("sys/fs/cgroup/outer/inner/memory.max", "max\n");
  root.write("sys/fs/cgroup/outer/memory.max", "5000\n");
  root.write("sys/fs/cgroup/outer/memory.current", "3000\n");
  root.write("sys/fs/cgroup/outer/memory.stat", "anon 2000\ninactive_file 1000\n");
  EXPECT_EQ(detail::free_memory(root.path()), 3000U);

  root.write("sys/fs/cgroup/outer/memory.stat", "active_file 500\ninactive_file 1000\n");
  root.write("sys/fs/cgroup/outer/memory.high", "4000\n");
  EXPECT_EQ(detail::free_memory(root.path()), 2500U);

  root.write("proc/self/cgroup", "4:memory:/\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "700\n");
  EXPECT_EQ(detail::free_memory(root.path()), 700U);
}

TEST(CoreQuota, IsTheLeastOfTheContainersRoundedUp) {
  const Sandbox root;
  root.write("proc/self/cgroup", "0::/outer/inner\n");
  root.write("sys/fs/cgroup/outer/inner/cpu.max", "max 100000\n");
  EXPECT_EQ(detail::core_quota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/outer/cpu.max", "250000 100000\n");
  EXPECT_EQ(detail::core_quota(root.path()), 3U);

  root.write("proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/job\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(detail::core_quota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(detail::core_quota(root.path()), 1U);
}

}  // namespace
}  // namespace parproof::tests
