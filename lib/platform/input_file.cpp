#include "input_file.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "parproof/errors.hpp"

namespace parproof::detail {
namespace {

std::string system_message() { return std::generic_category().message(errno); }

class OpenFile {
 public:
  explicit OpenFile(int number) : number_(number) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (number_ >= 0) close(number_);
  }

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

}  // namespace

std::string read_start_of(const std::filesystem::path& path, std::size_t most) {
  const OpenFile file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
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

bool matches_glob(const char* pattern, const char* name, LetterCase letter_case) {
  return fnmatch(pattern, name, letter_case == LetterCase::ignored ? FNM_CASEFOLD : 0) == 0;
}

}  // namespace parproof::detail
