#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string_view>

namespace parproof::detail {

/// A search's files cannot be used or written. The message names the file.
class DiskError : public std::runtime_error {
 public:
  DiskError(const std::filesystem::path& path, std::string_view message);
};

/// An open file, which any threads may read and write at places of their own.
/// Every call throws `DiskError` when it cannot do all of its work.
class File {
 public:
  enum class Use : std::uint8_t {
    read,    ///< Does not wait for a pipe.
    create,  ///< To read and write. It must not exist.
    lock,    ///< Made if it is missing, and never through a link.
    folder,  ///< Only to `synchronise`.
  };

  File(std::filesystem::path path, Use use);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  [[nodiscard]] std::uint64_t size() const;
  void read(std::uint64_t offset, std::span<std::byte> bytes) const;
  void write(std::uint64_t offset, std::span<const std::byte> bytes) const;

  /// Begins writing to the device, so that `synchronise` will not take long.
  void begin_writing_out() const;
  void synchronise() const;

  /// False when another run holds the lock, or has just removed the file. It ends with the process.
  [[nodiscard]] bool try_lock() const;

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace parproof::detail
