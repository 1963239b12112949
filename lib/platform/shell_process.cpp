#include "shell_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>
#include <vector>

namespace parproof::detail {

namespace {

/// `group` 0 makes a new one. Returns 0, with `errno` set, on failure.
pid_t spawn_shell(std::string script, const std::string& folder, pid_t group, int input,
                  int output) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&files, folder.c_str());
  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  sigaddset(&ignored_here, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  std::string name = "sh";
  std::string flag = "-c";
  const std::array<char*, 4> arguments = {name.data(), flag.data(), script.data(), nullptr};
  pid_t process = 0;
  const int error =
      posix_spawn(&process, "/bin/sh", &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  errno = error;
  return error == 0 ? process : 0;
}

[[noreturn]] void fail_to_start() {
  throw std::system_error(errno, std::generic_category(), "the rules cannot be started");
}

}  // namespace

void ShellProcess::Descriptor::close() {
  if (number >= 0) ::close(number);
  number = -1;
}

void ShellProcess::open_pipe(Descriptor& reading, Descriptor& writing) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start();
  reading.number = ends[0];
  writing.number = ends[1];
}

ShellProcess::ShellProcess(const std::string& command, const std::string& folder)
    : owner_(getpid()) {
  Descriptor watched;
  Descriptor their_input;
  Descriptor their_output;
  open_pipe(watched, lifeline_);
  open_pipe(their_input, input_);
  open_pipe(output_, their_output);
  guard_ = spawn_shell("read -r _; kill -KILL 0", "", 0, watched.number, watched.number);
  if (guard_ == 0) fail_to_start();
  // POSIX lets the call return before the guard has made its group.
  setpgid(guard_, guard_);
  command_ = spawn_shell(command, folder, guard_, their_input.number, their_output.number);
  if (command_ == 0) fail_to_start();
  fcntl(input_.number, F_SETFL, O_NONBLOCK);
  fcntl(output_.number, F_SETFL, O_NONBLOCK);
  // With room for whole replies, the command need not wait while we search.
  fcntl(input_.number, F_SETPIPE_SZ, 1 << 18);
  fcntl(output_.number, F_SETPIPE_SZ, 1 << 20);
}

ShellProcess::~ShellProcess() {
  if (!is_ours()) return;
  kill(-guard_, SIGKILL);
  if (command_ != 0) kill(command_, SIGKILL);  // It may have left the group.
  for (const pid_t process : {guard_, command_}) {
    while (process != 0 && waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
}

bool ShellProcess::is_ours() const { return getpid() == owner_; }

void ShellProcess::wait_for_any(std::span<Watch> watches, std::chrono::milliseconds longest) {
  std::vector<pollfd> pipes;
  for (const Watch& watch : watches) {
    pipes.push_back({watch.to_read ? watch.process->output_.number : -1, POLLIN, 0});
    pipes.push_back({watch.to_write ? watch.process->input_.number : -1, POLLOUT, 0});
  }
  poll(pipes.data(), pipes.size(), static_cast<int>(longest.count()));
  for (std::size_t index = 0; index < watches.size(); ++index) {
    watches[index].to_read = pipes[2 * index].revents != 0;
    watches[index].to_write = pipes[(2 * index) + 1].revents != 0;
  }
}

void ShellProcess::write_some(std::string& bytes) const {
  const ssize_t written = write(input_.number, bytes.data(), bytes.size());
  if (written >= 0 || errno == EPIPE) bytes.erase(0, written >= 0 ? written : bytes.size());
}

bool ShellProcess::read_some(std::string& bytes) const {
  std::array<char, 1 << 16> room;
  const ssize_t count = read(output_.number, room.data(), room.size());
  if (count > 0) bytes.append(room.data(), count);
  return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

std::string ShellProcess::finish() {
  constexpr int most_milliseconds = 200;
  input_.close();
  for (int waited = 0; waited < most_milliseconds && command_ != 0; ++waited) {
    if (int status = 0; waitpid(command_, &status, WNOHANG) == command_) {
      command_ = 0;
      if (WIFSIGNALED(status)) return fmt::format("was ended by signal {}", WTERMSIG(status));
      constexpr int not_found = 127;
      return WEXITSTATUS(status) == not_found
                 ? "could not be found"
                 : fmt::format("exited with code {}", WEXITSTATUS(status));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return "closed their output";
}

}  // namespace parproof::detail
