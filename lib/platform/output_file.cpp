#include "parproof/detail/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <system_error>
#include <utility>

namespace parproof::detail {
namespace {

/// Standard output or error, if that is this file; else -1.
int stream_of(const struct stat& file) {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat own{};
    if (fstat(stream, &own) == 0 && own.st_dev == file.st_dev && own.st_ino == file.st_ino)
      return stream;
  }
  return -1;
}

std::string link_to(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

}  // namespace

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)) {
  struct stat old{};
  if (stat(path_.c_str(), &old) == 0) {
    const bool is_descriptor =
        path_.native().starts_with("/dev/fd/") || path_.native().starts_with("/proc/self/fd/");
    if (const int stream = stream_of(old); stream >= 0 || is_descriptor || !S_ISREG(old.st_mode)) {
      descriptor_ = stream >= 0 ? fcntl(stream, F_DUPFD_CLOEXEC, 0)
                                : open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
      if (descriptor_ < 0) fail();
      return;
    }
    if (access(path_.c_str(), W_OK) != 0) fail();
  }
  std::error_code error;
  target_ = std::filesystem::weakly_canonical(std::filesystem::absolute(path_, error), error);
  if (error) target_ = path_;
  static std::atomic<unsigned> drafts = 0;
  // Containers repeat their process numbers.
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  draft_ =
      target_.parent_path() / fmt::format(".parproof-{}-{}-{:x}.draft", getpid(), drafts++, now);
  if (access("/proc/self/fd", X_OK) == 0)
    descriptor_ = open(target_.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  is_named_ = descriptor_ < 0;
  if (is_named_) descriptor_ = open(draft_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
  close(descriptor_);
  if (is_named_) unlink(draft_.c_str());
}

void OutputFile::fail() const {
  throw OutputError(fmt::format("{}: cannot be written: {}", path_.string(),
                                std::generic_category().message(errno)));
}

void OutputFile::write_now(std::string_view bytes) const {
  if (target_.empty()) std::fflush(stdout);  // It may be the same file.
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) fail();
    bytes.remove_prefix(written);
  }
}

void OutputFile::write(std::string_view bytes) {
  constexpr std::size_t most_waiting = std::size_t{1} << 16;
  if (waiting_.size() + bytes.size() > most_waiting) {
    write_now(waiting_);
    waiting_.clear();
  }
  if (bytes.size() > most_waiting) {
    write_now(bytes);
  } else {
    waiting_ += bytes;
  }
}

void OutputFile::copy_over_target() const {
  std::ifstream draft(is_named_ ? draft_.string() : link_to(descriptor_), std::ios::binary);
  if (!draft) fail();
  std::ofstream target(target_, std::ios::binary);
  if (draft.peek() != EOF) target << draft.rdbuf();
  target.close();
  if (!target) fail();
}

void OutputFile::commit(Durability durability) {
  write_now(std::exchange(waiting_, {}));
  if (target_.empty()) return;
  if (struct stat old{}; stat(target_.c_str(), &old) == 0) {
    // Only root may give a file away, so another's file that we may write is written in place.
    if (fchown(descriptor_, old.st_uid, old.st_gid) != 0) {
      copy_over_target();
      return;
    }
    if (fchmod(descriptor_, old.st_mode) != 0) fail();
  }
  if (durability == Durability::survives_power_loss && fsync(descriptor_) != 0) fail();
  if (!is_named_ && linkat(AT_FDCWD, link_to(descriptor_).c_str(), AT_FDCWD, draft_.c_str(),
                           AT_SYMLINK_FOLLOW) != 0)
    fail();
  is_named_ = true;
  if (rename(draft_.c_str(), target_.c_str()) != 0) fail();
  is_named_ = false;
}

}  // namespace parproof::detail
