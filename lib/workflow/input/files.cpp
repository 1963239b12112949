#include "input/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <chrono>
#include <system_error>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::workflow {
namespace {

std::string system_message() { return std::generic_category().message(errno); }

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

bool is_game(const Path& folder) {
  std::error_code error;
  return std::filesystem::is_directory(folder / "levels", error) ||
         std::filesystem::is_directory(folder / "packs", error);
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

}  // namespace

std::string read_bytes(const Path& path, std::size_t most) {
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.number() < 0) throw InputError(0, "cannot be opened: " + system_message());
  std::string bytes;
  if (struct stat facts{}; fstat(file.number(), &facts) == 0)
    bytes.reserve(std::min<std::size_t>(facts.st_size, most));
  std::array<char, std::size_t{1} << 16> piece;
  while (bytes.size() < most) {
    const ssize_t size =
        read(file.number(), piece.data(), std::min(piece.size(), most - bytes.size()));
    if (size < 0) throw InputError(0, "cannot be read: " + system_message());
    if (size == 0) break;
    bytes.append(piece.data(), size);
  }
  return bytes;
}

std::string read_bytes(const Path& path) { return read_bytes(path, Text::most_bytes + 1); }

void require_ordinary(const Path& path) {
  std::error_code error;
  if (std::filesystem::exists(path, error) && !std::filesystem::is_regular_file(path, error))
    throw InputError(0, "this is not an ordinary file");
}

void replace_file(const Path& path, std::string_view bytes, Durability durability) {
  const auto failure = [&] {
    return OutputError(fmt::format("{}: cannot be written: {}", path.string(), system_message()));
  };
  struct stat old{};
  const bool existed = stat(path.c_str(), &old) == 0;
  if (existed && !S_ISREG(old.st_mode)) {  // A device or a pipe, which must stay what it is.
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (file.number() < 0 || !write_all(file.number(), bytes)) throw failure();
    return;
  }
  if (existed && access(path.c_str(), W_OK) != 0) throw failure();

  const Path target = identity_of(path);
  // Containers repeat their thread numbers, and one that was killed may have left its draft.
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  const Path draft = target.parent_path() / fmt::format(".parproof-{}-{:x}.draft", gettid(), now);
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.number() < 0) throw failure();
  if (write_all(file.number(), bytes) && (!existed || fchmod(file.number(), old.st_mode) == 0) &&
      (durability == Durability::may_be_lost || fsync(file.number()) == 0) &&
      rename(draft.c_str(), target.c_str()) == 0) {
    return;
  }
  const int cause = errno;
  unlink(draft.c_str());
  errno = cause;
  throw failure();
}

std::string identity_of(const Path& path) {
  std::error_code error;
  const Path real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path.string() : real.string();
}

std::string extension_of(const Path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return extension;
}

Path folder_above(const Path& file, std::string_view name) {
  // The path as it was given reads best in messages, but it may begin below the folder.
  std::error_code error;
  for (const Path& whole : {file, std::filesystem::absolute(file, error)}) {
    for (Path folder = whole.lexically_normal().parent_path(); folder.has_filename();
         folder = folder.parent_path()) {
      if (is_game(folder)) return {};
      if (same_word(folder.filename().native(), name)) return folder;
    }
  }
  return {};
}

Path folder_beside(const Path& folder, std::string_view name) {
  std::error_code error;
  const Path parent = folder.parent_path();
  if (std::filesystem::is_directory(parent / name, error)) return parent / name;
  for (std::filesystem::directory_iterator entry(parent / ".", error), end; entry != end;
       entry.increment(error)) {
    const Path found = entry->path().filename();
    if (same_word(found.native(), name) && entry->is_directory(error)) return parent / found;
  }
  return {};
}

}  // namespace parproof::workflow
