#include "packs/shelf.hpp"

#include <algorithm>

namespace parproof::workflow {
namespace {

/// Without hidden ones, in the order of their names.
std::vector<Path> entries_of(const Path& folder) {
  std::vector<Path> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder / ".", error), end; entry != end;
       entry.increment(error)) {
    const Path name = entry->path().filename();
    if (!name.native().starts_with('.')) files.push_back(folder / name);
  }
  std::ranges::sort(files);
  return files;
}

bool holds_pack(const Path& path) {
  if (extension_of(path) == ".txt") return true;
  try {
    return std::filesystem::is_regular_file(path) &&
           looks_like_pack(Text::glimpse(read_bytes(path, Text::glimpse_bytes)));
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

std::pair<std::string_view, std::string_view> split_selector(std::string_view name) {
  const std::size_t mark = name.rfind('#');
  if (mark == std::string_view::npos) return {name, {}};
  const std::string_view selector = name.substr(mark + 1);
  if (!parse_integer(selector) && !selector.starts_with("id=")) return {name, {}};
  return {name.substr(0, mark), selector};
}

Path PackShelf::levels_of(const Path& pack) {
  Path packs = folder_above(pack, "packs");
  if (packs.empty()) packs = Path(identity_of(pack)).parent_path();
  const Path levels = folder_beside(packs, "levels");
  return levels.empty() ? packs.parent_path() / "levels" : levels;
}

std::string PackShelf::name_in_pack(const Path& level, const Path& levels) {
  const auto whole = [](const Path& path) {
    return std::filesystem::absolute(path).lexically_normal();
  };
  return whole(level).lexically_relative(whole(levels)).replace_extension().generic_string();
}

const std::vector<Path>& PackShelf::files_named(const Path& levels, std::string_view name) {
  static const std::vector<Path> none;
  const Path relative = Path(split_selector(name).first).lexically_normal();
  if (relative.empty() || relative.is_absolute() || *relative.begin() == "..") return none;
  const Path folder = (levels / relative).parent_path();
  const auto [place, fresh] = files_by_stem_.try_emplace(folder);
  if (fresh) {
    for (const Path& file : entries_of(folder)) {
      // An editor's backup is no second level.
      std::error_code error;
      if (!file.native().ends_with('~') && !std::filesystem::is_directory(file, error))
        place->second[file.stem().string()].push_back(file);
    }
  }
  const auto found = place->second.find(relative.filename().string());
  return found == place->second.end() ? none : found->second;
}

const PackFile& PackShelf::open(const Path& path) {
  const auto [place, fresh] = packs_.try_emplace(identity_of(path));
  PackFile& file = place->second;
  if (!fresh) return file;
  file.path = path;
  file.levels = levels_of(path);
  try {
    file.pack = read_pack(Text(read_bytes(path)));
  } catch (const InputError& error) {
    file.error = error;
    return file;
  }
  // A title such as "Easy as 1 2 3" is known only by the level that it does not name.
  if (auto& [text, title, entries] = *file.pack;
      title.empty() && !entries.empty() && files_named(file.levels, entries[0].name).empty()) {
    title = std::ranges::find(text.lines(), entries[0].line, &Line::number)->text;
    entries.erase(entries.begin());
  }
  for (const PackEntry& entry : file.pack->entries) {
    for (const Path& level : file.matches.emplace_back(files_named(file.levels, entry.name))) {
      listings_.emplace(identity_of(level), Listing{&file, &entry});
    }
  }
  return file;
}

void PackShelf::open_all(const Path& folder, std::vector<const PackFile*>& packs) {
  for (const Path& path : entries_of(folder)) {
    std::error_code error;
    if (exclusions_.match(path)) continue;
    if (std::filesystem::is_directory(std::filesystem::symlink_status(path, error))) {
      open_all(path, packs);
    } else if (holds_pack(path)) {
      packs.push_back(&open(path));
    }
  }
}

const std::vector<const PackFile*>* PackShelf::open_beside(const Path& level) {
  const Path levels = folder_above(level, "levels");
  if (levels.empty()) return nullptr;
  const auto [place, fresh] = beside_.try_emplace(levels);
  std::optional<std::vector<const PackFile*>>& packs = place->second;
  if (const Path folder = fresh ? folder_beside(levels, "packs") : Path(); !folder.empty()) {
    if (!exclusions_.match(folder)) open_all(folder, packs.emplace());
  }
  return packs ? &*packs : nullptr;
}

std::vector<Listing> PackShelf::listings_of(const Path& level) const {
  std::vector<Listing> found;
  if (listings_.empty()) return found;
  const auto [begin, end] = listings_.equal_range(identity_of(level));
  std::for_each(begin, end, [&](const auto& pair) { found.push_back(pair.second); });
  return found;
}

}  // namespace parproof::workflow
