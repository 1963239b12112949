#include "packs/shelf.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "packs/par_table.hpp"
#include "packs/table_pack.hpp"

namespace parproof::workflow {
namespace {

/// Without hidden ones, in the order of their names. A folder that is not there has none.
/// Throws `InputError` for one that cannot be read.
std::vector<Path> entries_of(const Path& folder) {
  std::vector<Path> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder / ".", error), end; entry != end;
       entry.increment(error)) {
    const Path name = entry->path().filename();
    if (!name.native().starts_with('.')) files.push_back(folder / name);
  }
  if (error == std::errc::permission_denied || error == std::errc::too_many_symbolic_link_levels) {
    throw InputError(
        0, fmt::format("the folder {} cannot be read: {}", folder.string(), error.message()));
  }
  std::ranges::sort(files);
  return files;
}

bool has_table_extension(const Path& path) {
  constexpr auto extensions = std::to_array<std::string_view>({".csv", ".tsv", ".json", ".jsonl"});
  return find_word(extensions, extension_of(path)).has_value();
}

}  // namespace

std::pair<std::string_view, std::string_view> split_selector(std::string_view name) {
  const std::size_t mark = name.rfind('#');
  if (mark == std::string_view::npos) return {name, {}};
  const std::string_view selector = name.substr(mark + 1);
  if (!parse_integer(selector) && !selector.starts_with("id=")) return {name, {}};
  return {name.substr(0, mark), selector};
}

std::string usual_selector(std::string_view selector) {
  const std::optional<int> number = parse_integer(selector);
  return number ? std::to_string(*number) : std::string(selector);
}

Path PackShelf::levels_of(const Path& pack) {
  Path packs = folder_above(pack, "packs");
  const bool is_loose = packs.empty();
  if (is_loose) packs = Path(identity_of(pack)).parent_path();
  Path levels = folder_beside(packs, "levels");
  // A game's one table of pars may lie beside its folder of levels, or among the levels.
  if (levels.empty() && is_loose)
    levels = folder_beside(pack.has_parent_path() ? pack : "." / pack, "levels");
  if (levels.empty() && is_loose && has_table_extension(pack))
    return pack.has_parent_path() ? pack.parent_path() : ".";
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
  auto place = files_by_stem_.find(folder);
  if (place == files_by_stem_.end()) {
    const std::vector<Path> files = entries_of(folder);
    place = files_by_stem_.try_emplace(folder).first;
    for (const Path& file : files) {
      // An editor's backup is no second level.
      std::error_code error;
      if (!file.native().ends_with('~') && !std::filesystem::is_directory(file, error))
        place->second[file.stem().string()].push_back(file);
    }
  }
  const auto found = place->second.find(relative.filename().string());
  return found == place->second.end() ? none : found->second;
}

/// In `A1 red sky 4 6 8`, only the files can tell where the display name ends.
void PackShelf::widen_name(PackEntry& entry, const Path& levels) {
  constexpr std::size_t most_words = 16;
  const std::vector<std::string_view> words = split_words(entry.display_name);
  if (entry.separator != ' ' || !entry.fault.empty() || words.size() < 2 ||
      words.size() > most_words)
    return;
  bool is_found = !files_named(levels, entry.name).empty();
  for (std::size_t first = words.size() - 1; first > 0; --first) {
    const std::string_view name = spanning(words[first], entry.name);
    if (files_named(levels, name).empty()) continue;
    if (std::exchange(is_found, true)) {
      entry.fault = fmt::format("the level could be {} or {}; separate the fields with tabs",
                                in_quotes(entry.name), in_quotes(name));
      entry.scores.clear();
      return;
    }
    entry.name = name;
    entry.display_name = spanning(words[0], words[first - 1]);
  }
}

/// A game's own table may give a level's path, or where all levels are in one file, its id or
/// number.
std::string PackShelf::level_named(const Path& levels, std::string_view cell) {
  if (!files_named(levels, cell).empty()) return std::string(cell);
  const auto [file, selector] = split_selector(cell);
  std::string name(file);
  std::ranges::replace(name, '\\', '/');
  if (const std::size_t folder = name.rfind("levels/"); folder != std::string::npos)
    name.erase(0, folder + 7);
  for (const std::string& stem : {name, Path(name).replace_extension().string()}) {
    if (!files_named(levels, stem).empty())
      return selector.empty() ? stem : fmt::format("{}#{}", stem, selector);
  }
  const auto all = files_by_stem_.find(levels);
  if (cell.empty() || all == files_by_stem_.end() || !selector.empty()) return {};
  const auto is_level = [](const auto& each) { return !has_table_extension(each.second[0]); };
  const auto lone = std::ranges::find_if(all->second, is_level);
  if (lone == all->second.end() || std::any_of(std::next(lone), all->second.end(), is_level))
    return {};
  const auto& [stem, files] = *lone;
  if (parse_integer(cell)) return fmt::format("{}#{}", stem, cell);
  // An id stands in its file.
  try {
    require_ordinary(files[0]);
    auto bytes = lone_files_.find(files[0]);
    if (bytes == lone_files_.end())
      bytes = lone_files_.emplace(files[0], read_bytes(files[0])).first;
    return bytes->second.find(cell) == std::string::npos ? "" : fmt::format("{}#id={}", stem, cell);
  } catch (const InputError&) {
    return {};
  }
}

bool PackShelf::is_table_of_levels(const Path& path) {
  std::error_code error;
  if (!has_table_extension(path) || !std::filesystem::is_regular_file(path, error)) return false;
  const auto [known, is_new] = tables_.try_emplace(path, false);
  if (!is_new) return known->second;
  try {
    PackFile file{path, levels_of(path)};
    read(file);
    for (std::size_t index = 0; index < file.matches.size(); ++index) {
      if (file.pack->table && !file.matches[index].empty() &&
          file.pack->entries[index].fault.empty())
        known->second = true;
    }
  } catch (const InputError&) {
    return false;
  }
  return known->second;
}

bool PackShelf::is_loose_pack(const Path& path) {
  std::error_code error;
  if (!has_table_extension(path) || !std::filesystem::is_regular_file(path, error)) return false;
  try {
    return (headings_.has_mappings() ||
            is_labelled_pars(path, Text::glimpse(read_bytes(path, Text::glimpse_bytes)))) &&
           is_table_of_levels(path);
  } catch (const InputError&) {
    return false;
  }
}

bool PackShelf::holds_pack(const Path& path) {
  if (has_pack_extension(path) || is_table_of_levels(path)) return true;
  try {
    return std::filesystem::is_regular_file(path) &&
           is_meant_as_pack(path, Text::glimpse(read_bytes(path, Text::glimpse_bytes)));
  } catch (const std::runtime_error&) {
    return false;
  }
}

bool PackShelf::read_table(PackFile& file, const Text& text) {
  file.pack = read_table_pack(text, file.path, headings_, [&](std::string_view cell) {
    return level_named(file.levels, cell);
  });
  if (!file.pack) return false;
  for (const PackEntry& entry : file.pack->entries)
    file.matches.push_back(files_named(file.levels, entry.name));
  return true;
}

void PackShelf::read(PackFile& file) {
  require_ordinary(file.path);
  std::string bytes = read_bytes(file.path);
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF"))
    throw InputError(0, "pars cannot be read from a spreadsheet's own format; save it as CSV");
  const Text text(std::move(bytes));
  if (read_table(file, text)) return;
  Pack pack = read_pack(text);
  std::string_view& title = pack.title;
  std::vector<PackEntry>& entries = pack.entries;
  for (PackEntry& entry : entries) widen_name(entry, file.levels);
  // A title such as "Easy as 1 2 3" is known only by the level that it does not name.
  if (title.empty() && !entries.empty() && files_named(file.levels, entries[0].name).empty()) {
    title = std::ranges::find(text.lines(), entries[0].line, &Line::number)->text;
    entries.erase(entries.begin());
  }
  for (const PackEntry& entry : entries)
    file.matches.push_back(files_named(file.levels, entry.name));
  const auto is_whole = [](const PackEntry& entry) { return entry.thresholds().has_value(); };
  const bool is_unknown = std::ranges::all_of(file.matches, &std::vector<Path>::empty) &&
                          std::ranges::none_of(entries, is_whole);
  // A title alone is a pack that is still empty.
  if (is_unknown && (!entries.empty() || !has_pack_extension(file.path)) &&
      looks_like_pars(file.path, Text::glimpse(text.bytes())))
    refuse_pars(text);
  file.pack = std::move(pack);
}

const PackFile& PackShelf::open(const Path& path) {
  const auto [place, fresh] = packs_.try_emplace(identity_of(path));
  PackFile& file = place->second;
  if (!fresh) return file;
  file.path = path;
  file.levels = levels_of(path);
  try {
    read(file);
  } catch (const InputError& error) {
    file.error = error;
    file.pack.reset();
    file.matches.clear();
  }
  for (std::size_t index = 0; index < file.matches.size(); ++index) {
    const PackEntry& entry = file.pack->entries[index];
    const std::string selector = usual_selector(split_selector(entry.name).second);
    for (const Path& level : file.matches[index]) {
      places_[identity_of(level)][selector].push_back(listings_.size());
      listings_.push_back({&file, &entry});
    }
  }
  return file;
}

void PackShelf::open_all(const Path& folder, std::vector<const PackFile*>& packs) {
  std::vector<Path> paths;
  try {
    paths = entries_of(folder);
  } catch (const InputError& error) {
    // It stands for the packs in it, whose scores then go unchecked.
    packs.push_back(&packs_.try_emplace(identity_of(folder), folder, Path(), std::nullopt, error)
                         .first->second);
  }
  for (const Path& path : paths) {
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
  if (!fresh) return packs ? &*packs : nullptr;
  if (const Path folder = folder_beside(levels, "packs"); !folder.empty()) {
    if (!exclusions_.match(folder)) open_all(folder, packs.emplace());
  }
  std::vector<Path> neighbours;
  try {
    neighbours = entries_of(levels.parent_path());
  } catch (const InputError&) {
    neighbours.clear();  // A walk through that folder reports it.
  }
  for (const Path& path : neighbours) {
    if (exclusions_.match(path) || !is_loose_pack(path)) continue;
    if (!packs) packs.emplace();
    packs->push_back(&open(path));
  }
  return packs ? &*packs : nullptr;
}

std::vector<Listing> PackShelf::listings_at(std::vector<std::size_t> places) const {
  std::ranges::sort(places);
  std::vector<Listing> found;
  for (const std::size_t place : places) found.push_back(listings_[place]);
  return found;
}

std::vector<Listing> PackShelf::listings_of(const Path& level) const {
  const auto file = places_.empty() ? places_.end() : places_.find(identity_of(level));
  if (file == places_.end()) return {};
  std::vector<std::size_t> all;
  for (const auto& [selector, places] : file->second)
    all.insert(all.end(), places.begin(), places.end());
  return listings_at(std::move(all));
}

std::vector<Listing> PackShelf::listings_of(const Path& level, std::size_t number,
                                            const std::string& id) const {
  const auto file = places_.empty() ? places_.end() : places_.find(identity_of(level));
  if (file == places_.end()) return {};
  std::vector<std::size_t> all;
  for (const std::string& selector : {std::string(), std::to_string(number), "id=" + id}) {
    if (const auto found = file->second.find(selector); found != file->second.end())
      all.insert(all.end(), found->second.begin(), found->second.end());
  }
  return listings_at(std::move(all));
}

}  // namespace parproof::workflow
