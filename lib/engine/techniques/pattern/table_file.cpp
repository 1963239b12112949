#include "techniques/pattern/table_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "checksum.hpp"
#include "parproof/detail/output_file.hpp"

namespace parproof::detail {

TableFile::TableFile(const std::string& folder, const std::string& name) : name_(name) {
  if (folder.empty()) return;
  path_ = fmt::format("{}/{:016x}", folder, checksum_of(std::as_bytes(std::span(name))));
}

std::string TableFile::heading_for(std::span<const std::uint8_t> table) const {
  return fmt::format("parproof table 1 {} {:016x}\n", name_, checksum_of(std::as_bytes(table)));
}

bool TableFile::read(std::span<std::uint8_t> table) const {
  std::ifstream file(path_, std::ios::binary);
  if (!file) return false;
  std::string heading(heading_for({}).size(), '\0');
  file.read(heading.data(), std::ssize(heading));
  file.read(reinterpret_cast<char*>(table.data()), std::ssize(table));
  if (file && heading == heading_for(table)) {
    // A cache that is trimmed keeps what was used last.
    std::error_code error;
    std::filesystem::last_write_time(path_, std::filesystem::file_time_type::clock::now(), error);
    return true;
  }
  std::ranges::fill(table, 0);
  return false;
}

void TableFile::write(std::span<const std::uint8_t> table) const {
  if (path_.empty()) return;
  std::error_code error;
  std::filesystem::create_directories(path_.parent_path(), error);
  try {
    OutputFile file(path_);
    file.write(heading_for(table));
    file.write({reinterpret_cast<const char*>(table.data()), table.size()});
    file.commit(Durability::may_be_lost);
  } catch (const OutputError&) {  // NOLINT(bugprone-empty-catch): it is built again next time.
  }
}

}  // namespace parproof::detail
