#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace parproof::detail {

/// A pattern's table on disk: a line with the format's version, the pattern's identity and a
/// checksum, and then the bytes. It only saves time, so a file that cannot be used or written is no
/// error.
class TableFile {
 public:
  /// With an empty folder, nothing is read or written.
  TableFile(const std::string& folder, const std::string& name);

  [[nodiscard]] bool exists() const {
    std::error_code error;
    return std::filesystem::exists(path_, error);
  }

  /// Leaves the table zeroed unless the file is whole and its own.
  [[nodiscard]] bool read(std::span<std::uint8_t> table) const;
  void write(std::span<const std::uint8_t> table) const;

 private:
  [[nodiscard]] std::string heading_for(std::span<const std::uint8_t> table) const;

  std::filesystem::path path_;
  std::string name_;
};

}  // namespace parproof::detail
