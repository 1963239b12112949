#include "input/files.hpp"

#include <cctype>
#include <system_error>

#include "input_file.hpp"
#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::workflow {
namespace {

bool is_game(const Path& folder) {
  std::error_code error;
  return std::filesystem::is_directory(folder / "levels", error) ||
         std::filesystem::is_directory(folder / "packs", error);
}

}  // namespace

std::string read_bytes(const Path& path, std::size_t most) {
  return detail::read_start_of(path, most);
}

std::string read_bytes(const Path& path) { return read_bytes(path, Text::most_bytes + 1); }

void require_ordinary(const Path& path) {
  std::error_code error;
  if (std::filesystem::exists(path, error) && !std::filesystem::is_regular_file(path, error))
    throw InputError(0, "this is not an ordinary file");
}

void replace_file(const Path& path, std::string_view bytes, Durability durability) {
  OutputFile file(path);
  file.write(bytes);
  file.commit(durability);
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
