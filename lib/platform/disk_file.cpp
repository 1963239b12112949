#include "disk_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <system_error>

namespace parproof::detail {

DiskError::DiskError(const std::filesystem::path& path, std::string_view message)
    : std::runtime_error(fmt::format("{}: {}", path.string(), message)) {}

File::File(std::filesystem::path path, Use use) : path_(std::move(path)) {
  constexpr std::array flags = {O_RDONLY | O_NONBLOCK, O_RDWR | O_CREAT | O_EXCL,
                                O_RDWR | O_CREAT | O_NOFOLLOW, O_RDONLY | O_DIRECTORY};
  descriptor_ = open(path_.c_str(), flags.at(static_cast<std::size_t>(use)) | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail("opened");
}

File::~File() { close(descriptor_); }

void File::fail(std::string_view action) const {
  const int cause = errno;
  const bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  throw DiskError(path_,
                  fmt::format("cannot be {}: {}{}", action, std::generic_category().message(cause),
                              full ? "; make room, and go on with --resume" : ""));
}

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return status.st_size;
}

void File::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t done = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (done < 0 && errno == EINTR) continue;
    if (done < 0) fail("read");
    if (done == 0) throw DiskError(path_, "is damaged: it ends too soon");
    bytes = bytes.subspan(done);
    offset += done;
  }
}

void File::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t done =
        pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (done < 0 && errno == EINTR) continue;
    if (done < 0) fail("written");
    bytes = bytes.subspan(done);
    offset += done;
  }
}

void File::begin_writing_out() const { sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE); }

void File::synchronise() const {
  if (fsync(descriptor_) != 0) fail("written");
}

bool File::try_lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) return false;
    // Some cluster file systems are mounted without locks.
    if (errno != ENOSYS && errno != ENOLCK && errno != EOPNOTSUPP && errno != EINVAL)
      fail("locked");
    static std::once_flag warned;
    std::call_once(warned, [] {
      std::fputs(
          "parproof: warning: the file system cannot lock the folder of --disk; let no other run "
          "use it\n",
          stderr);
    });
  }
  struct stat status{};
  return fstat(descriptor_, &status) == 0 && status.st_nlink > 0;
}

}  // namespace parproof::detail
