#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace parproof::detail {

/// Something could not be written. The message names it.
class OutputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Durability : std::uint8_t { survives_power_loss, may_be_lost };

/// Writes a file a piece at a time, and replaces the old one whole or not at all: through any link,
/// and keeping its mode and owner. The draft has no name until it is done, where the file system
/// allows that, so not even a killed run leaves one. A device, a pipe or one of the process's own
/// streams is written to, and never replaced. Every function throws `OutputError`.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit(Durability durability);

 private:
  [[noreturn]] void fail() const;
  void write_now(std::string_view bytes) const;
  void copy_over_target() const;

  std::filesystem::path path_;
  std::filesystem::path target_;  // Both empty for a device.
  std::filesystem::path draft_;
  int descriptor_ = -1;
  bool is_named_ = false;
  std::string waiting_;
};

}  // namespace parproof::detail
