#include "forked_run.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <system_error>

namespace parproof::detail {
namespace {

double seconds_in(timeval time) {
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
}

}  // namespace

ForkedRun run_forked(const std::function<std::string()>& work) {
  // A file, unlike a pipe, takes any amount without a reader.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> channel(std::tmpfile(), std::fclose);
  const pid_t parent = getpid();
  const pid_t child = channel ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "a run cannot be started");
  if (child == 0) {
    // It must not outlive a parent that is killed, even before this line.
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) _exit(1);
    std::fputs(work().c_str(), channel.get());
    _exit(std::fflush(channel.get()));
  }
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) kill(child, SIGINT);

  const int file = fileno(channel.get());
  std::string output(lseek(file, 0, SEEK_END), '\0');
  if (pread(file, output.data(), output.size(), 0) < 0) output.clear();
  return {std::move(output), WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "",
          seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime),
          static_cast<std::size_t>(usage.ru_maxrss) * 1024};
}

}  // namespace parproof::detail
