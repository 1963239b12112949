#include "cache/trimming.hpp"

#include <algorithm>
#include <vector>

namespace parproof::workflow {
namespace {

struct KeptFile {
  Path path;
  std::filesystem::file_time_type used;
  std::size_t bytes;
};

/// The entries of a folder whose names are this many hexadecimal digits, without links.
std::vector<Path> entries_named_by_digits(const Path& folder, std::size_t digits) {
  std::vector<Path> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name.size() == digits && name.find_first_not_of("0123456789abcdef") == std::string::npos &&
        !entry->is_symlink(error))
      paths.push_back(entry->path());
  }
  return paths;
}

void add_kept_files(const Path& folder, std::size_t digits, std::vector<KeptFile>& files) {
  constexpr std::size_t block = 4096;
  for (Path& path : entries_named_by_digits(folder, digits)) {
    std::error_code error;
    const auto used = std::filesystem::last_write_time(path, error);
    const std::size_t bytes = std::filesystem::file_size(path, error);
    if (!error) files.push_back({std::move(path), used, (bytes + block - 1) / block * block});
  }
}

}  // namespace

void trim_cache(const Path& folder, std::size_t most_bytes) {
  if (folder.empty()) return;
  std::vector<KeptFile> files;
  add_kept_files(folder / "tables", 16, files);
  for (const Path& part : entries_named_by_digits(folder / "results", 2))
    add_kept_files(part, 30, files);
  std::ranges::sort(files, std::greater{}, &KeptFile::used);

  // A table that is too large goes alone, and leaves the room to older results.
  std::size_t room = most_bytes;
  for (const KeptFile& file : files) {
    if (file.bytes <= room) {
      room -= file.bytes;
    } else {
      std::error_code error;
      std::filesystem::remove(file.path, error);
    }
  }
}

}  // namespace parproof::workflow
