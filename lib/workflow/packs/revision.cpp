#include "packs/revision.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/patch.hpp"
#include "parproof/detail/total_cost.hpp"
#include "verify/inspector.hpp"

namespace parproof::workflow {
namespace {

/// Whether a path that goes through a game's `levels` or `packs` really ends outside that game.
/// Each such folder counts, since a link may lead into another game.
bool leaves_its_game(const Path& file) {
  std::vector<Path> folders = {folder_above(file, "levels"), folder_above(file, "packs")};
  Path prefix;
  for (const Path& part : file.lexically_normal().parent_path()) {
    prefix /= part;
    if (same_word(part.native(), "levels") || same_word(part.native(), "packs"))
      folders.push_back(prefix);
  }
  const Path target = identity_of(file);
  return std::ranges::any_of(folders, [&](const Path& folder) {
    return !folder.empty() &&
           *target.lexically_relative(identity_of(folder.parent_path() / ".")).begin() == "..";
  });
}

Path whole_path(const Path& path) { return std::filesystem::absolute(path).lexically_normal(); }

}  // namespace

Path patch_root(std::span<const Edit> edits) {
  const auto holds_all = [&](const Path& folder) {
    return std::ranges::none_of(edits, [&](const Edit& edit) {
      return *whole_path(edit.path).lexically_relative(folder).begin() == "..";
    });
  };
  if (Path here = std::filesystem::current_path(); holds_all(here)) return here;
  Path game = whole_path(edits[0].path).parent_path();
  for (const char* name : {"levels", "packs"}) {
    if (const Path folder = folder_above(whole_path(edits[0].path), name); !folder.empty())
      game = folder.parent_path();
  }
  while (!holds_all(game)) game = game.parent_path();
  std::error_code error;
  for (Path folder = game; folder.has_relative_path(); folder = folder.parent_path()) {
    if (std::filesystem::exists(folder / ".git", error)) return folder;
  }
  return game;
}

std::string Edit::patch(const Path& root) const {
  return unified_diff(whole_path(path).lexically_relative(root).generic_string(), before, after);
}

void Edit::write() const {
  const auto refuse = [&](std::string_view why) {
    return OutputError(fmt::format("{}: not written, because {}", path.string(), why));
  };
  if (leaves_its_game(path)) {
    throw refuse("it is a link to a file outside the game's folder");
  }
  std::error_code error;
  try {
    if (std::filesystem::exists(path, error) && read_bytes(path) != before) {
      throw refuse("it has changed since it was read");
    }
  } catch (const InputError& fault) {
    throw refuse(fmt::format("it {}", fault.what()));
  }
  if (before.empty()) std::filesystem::create_directories(path.parent_path(), error);
  replace_file(path, after);
}

Revision::Revision(PackShelf& shelf, Path new_home) : new_home_(std::move(new_home)) {
  std::error_code error;
  if (new_home_.empty() || !std::filesystem::exists(new_home_, error)) return;
  existing_home_ = &shelf.open(new_home_);
  if (existing_home_->error) throw InputError(*existing_home_->error);
  for (const PackEntry& entry : existing_home_->pack->entries) {
    if (!entry.fault.empty()) throw InputError(entry.line, entry.fault);
  }
}

void Revision::rescore(const Listing& listing, const Thresholds& thresholds) {
  // A line that could mean two files has two proposals, and neither can be trusted.
  const auto index = static_cast<std::size_t>(listing.entry - listing.file->pack->entries.data());
  if (listing.file->matches[index].size() == 1)
    rescorings_[listing.file].emplace(listing.entry, thresholds);
}

std::string Revision::list(const LoadedLevel& loaded, const Thresholds& thresholds) {
  const Path levels =
      new_home_.empty() ? folder_above(loaded.file, "levels") : PackShelf::levels_of(new_home_);
  std::string name = levels.empty() ? "" : PackShelf::name_in_pack(loaded.file, levels);
  if (name.empty() || name.starts_with("..")) {
    std::error_code error;
    if (!new_home_.empty() && std::filesystem::exists(levels, error)) {
      throw UsageError(fmt::format("{} can list only levels in {}; move {} there",
                                   new_home_.string(), levels.string(), loaded.file));
    }
    name = Path(loaded.file).stem().string();
  }
  if (loaded.siblings > 1) name += fmt::format("#{}", loaded.number);

  if (!new_home_.empty() && name.find_first_of("\r\n\t\"") != std::string::npos) {
    throw UsageError(fmt::format(
        "a pack cannot list {}, whose name has a line break, a tab or a quote; rename it",
        loaded.file));
  }

  std::size_t number = new_lines_.size() + 1;
  char separator = ' ';
  if (existing_home_ != nullptr && !existing_home_->pack->entries.empty()) {
    const std::vector<PackEntry>& entries = existing_home_->pack->entries;
    if (const auto listed = std::ranges::find(entries, name, &PackEntry::name);
        listed != entries.end()) {
      return entry_text(listed->display_name, name, thresholds);
    }
    number += entries.size();
    separator = existing_home_->pack->entries.back().separator;
  }
  return new_lines_.emplace_back(entry_text(std::to_string(number), name, thresholds, separator));
}

void Revision::annotate(const Outcome& outcome) {
  const LoadedLevel& loaded = outcome.loaded;
  const Result<std::string>& result = outcome.result;
  if (result.status != Status::optimal || result.moves.empty() || loaded.file == "-") return;
  if (best_note(loaded.level, *outcome.start) ==
      detail::total_of({*result.cost, result.second_cost.value_or(0)}))
    return;
  if (!loaded.adapter->with_note(*loaded.text, loaded.level, result.moves)) return;
  const std::string& bytes = loaded.text->bytes();
  Edit& edit = levels_.try_emplace(loaded.file, loaded.file, bytes, bytes).first->second;
  const Text text(edit.after);  // An earlier level of the same file may have moved this one.
  const Level level = loaded.adapter->read(text, loaded.settings).at(loaded.number - 1);
  edit.after = loaded.adapter->with_note(text, level, result.moves).value_or(edit.after);
}

std::vector<Edit> Revision::pack_edits() const {
  std::map<std::string, Edit> edits;
  for (const auto& [file, scores] : rescorings_) {
    std::vector<Rescoring> changes;
    for (const auto& [entry, thresholds] : scores) changes.push_back({entry, thresholds});
    edits[identity_of(file->path)] = {file->path, file->pack->text.bytes(),
                                      rescored(*file->pack, changes)};
  }
  if (!new_home_.empty() && !new_lines_.empty()) {
    const std::string bytes = existing_home_ != nullptr ? existing_home_->pack->text.bytes() : "";
    Edit& edit = edits.try_emplace(identity_of(new_home_), new_home_, bytes, bytes).first->second;
    if (Text(edit.after).lines().empty()) edit.after += new_home_.stem().string() + '\n';
    std::string lines;
    for (const std::string& line : new_lines_) {
      lines += fmt::format("{}{}", lines.empty() ? "" : Text::glimpse(edit.after).line_end(), line);
    }
    edit.after = Text(edit.after).with_line(lines);
  }
  std::vector<Edit> changed;
  for (const auto& [identity, edit] : edits) {
    if (edit.after != edit.before) changed.push_back(edit);
  }
  return changed;
}

std::vector<Edit> Revision::level_edits() const {
  std::vector<Edit> changed;
  for (const auto& [file, edit] : levels_) {
    if (edit.after != edit.before) changed.push_back(edit);
  }
  return changed;
}

}  // namespace parproof::workflow
