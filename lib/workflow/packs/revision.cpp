#include "packs/revision.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/patch.hpp"
#include "packs/table_pack.hpp"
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
  if (new_home_.empty()) return;
  if (!std::filesystem::exists(new_home_, error)) {
    if (extension_of(new_home_) != ".json") return;
    Headings headings;
    new_json_ = {new_home_, {}, read_table_pack(Text("[\n]\n"), new_home_, headings, {})};
    existing_home_ = &new_json_;
    return;
  }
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

/// An id stays right when levels move, but a pack cannot hold every one.
std::string Revision::selector_of(const LoadedLevel& loaded) {
  const auto [ids, is_new] = ids_.try_emplace(loaded.file);
  if (is_new && !loaded.level.id.empty()) {
    const LevelIndex index = loaded.adapter->index(*loaded.text, loaded.settings);
    for (std::size_t place = 0; index.id && place < index.count; ++place)
      ++ids->second[index.id(place)];
  } else if (is_new) {
    ids_.erase(ids);
    return std::to_string(loaded.number);
  }
  const std::string& id = loaded.level.id;
  const std::vector<std::string_view> words = split_words(id);
  const bool ends_like_scores =
      words.size() > 1 && parse_integer(words.back()) && parse_integer(words[words.size() - 2]);
  const bool fits = !id.empty() && trim(id) == id && !ends_like_scores &&
                    id.find_first_of("#\",;\t\r\n") == std::string::npos;
  return fits && ids->second[id] == 1 ? "id=" + id : std::to_string(loaded.number);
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
  if (loaded.siblings > 1) name += '#' + selector_of(loaded);

  if (!new_home_.empty() && name.find_first_of("\r\n\t\"") != std::string::npos) {
    throw UsageError(fmt::format(
        "a pack cannot list {}, whose name has a line break, a tab or a quote; rename it",
        loaded.file));
  }

  if (existing_home_ != nullptr && existing_home_->pack->table) {
    std::string text = existing_home_->pack->table->entry_text(name, thresholds);
    if (std::ranges::count(existing_home_->pack->entries, name, &PackEntry::name) != 0) return text;
    return new_lines_.emplace_back(std::move(text));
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

/// Null for a level that has no text file of its own.
Edit* Revision::edit_of(const LoadedLevel& loaded) {
  if (loaded.file == "-" || loaded.transcript) return nullptr;
  const std::string& bytes = loaded.text->bytes();
  return &levels_.try_emplace(loaded.file, loaded.file, bytes, bytes).first->second;
}

bool Revision::annotate(const Outcome& outcome) {
  const LoadedLevel& loaded = outcome.loaded;
  const Result<std::string>& result = outcome.result;
  if (result.status != Status::optimal || result.moves.empty()) return true;
  if (result.cost && best_note(loaded.level, *outcome.start) ==
                         detail::total_of({*result.cost, result.second_cost.value_or(0)}))
    return true;
  Edit* edit = edit_of(loaded);
  if (edit == nullptr || !loaded.adapter->with_note(*loaded.text, loaded.level, result.moves))
    return false;
  const Text text(edit->after);  // An earlier level of the same file may have moved this one.
  const Level level = loaded.adapter->read(text, loaded.settings).at(loaded.number - 1);
  edit->after = loaded.adapter->with_note(text, level, result.moves).value_or(edit->after);
  return true;
}

/// No adapter says where on its line a par stands, and outside rules give only the level's line. So
/// each number like it is tried in turn, until the file reads as the same level with the new par.
bool Revision::set_par(const LoadedLevel& loaded, int par) {
  constexpr int most_lines_away = 300;
  constexpr int most_tries = 100;
  Edit* edit = edit_of(loaded);
  if (edit == nullptr) return false;
  const auto level_in = [&](const Text& text) {
    const LevelIndex index = loaded.adapter->index(text, loaded.settings);
    return index.count == loaded.siblings ? index.level(loaded.number - 1) : Level();
  };
  const Text text(edit->after);
  const MoveLimit old = level_in(text).move_limit.value();
  std::vector<Line> lines(text.lines().begin(), text.lines().end());
  std::erase_if(
      lines, [&](const Line& line) { return std::abs(line.number - old.line) > most_lines_away; });
  std::ranges::stable_sort(lines, {},
                           [&](const Line& line) { return std::abs(line.number - old.line); });
  int tries = 0;
  for (const Line& line : lines) {
    for (std::size_t end = 0, begin = 0;
         (begin = line.raw.find_first_of("0123456789", end)) != std::string_view::npos;) {
      end = std::min(line.raw.size(), line.raw.find_first_not_of("0123456789", begin));
      if (parse_integer(line.raw.substr(begin, end - begin)) != old.moves) continue;
      if (++tries > most_tries) return false;
      std::string bytes = text.bytes();
      bytes.replace(text.offset_of(line.raw) + begin, end - begin, std::to_string(par));
      try {
        const Level level = level_in(Text(bytes));
        if (!level.move_limit || level.move_limit->moves != par ||
            level.fingerprint != loaded.level.fingerprint || level.id != loaded.level.id)
          continue;
      } catch (const InputError&) {
        continue;
      }
      edit->after = std::move(bytes);
      return true;
    }
  }
  return false;
}

std::vector<Edit> Revision::pack_edits() const {
  std::map<std::string, Edit> edits;
  auto all = rescorings_;
  const bool adds_to_table =
      existing_home_ != nullptr && existing_home_->pack->table && !new_lines_.empty();
  if (adds_to_table) all.try_emplace(existing_home_);
  for (const auto& [file, scores] : all) {
    std::vector<Rescoring> changes;
    for (const auto& [entry, thresholds] : scores) changes.push_back({entry, thresholds});
    edits[identity_of(file->path)] = {
        file->path, file == &new_json_ ? "" : file->pack->text.bytes(),
        rescored(*file->pack, changes,
                 std::span(new_lines_).first(file == existing_home_ ? new_lines_.size() : 0))};
  }
  if (!new_home_.empty() && !new_lines_.empty() && !adds_to_table) {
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
