#include "input/gather.hpp"

#include <algorithm>
#include <set>

namespace parproof::workflow {
namespace {

namespace fs = std::filesystem;

Text head_of(const Source& source) {
  return Text::glimpse(source.piped ? *source.piped : read_bytes(source.path, Text::glimpse_bytes));
}

bool is_under_packs(const Path& path) { return !folder_above(path, "packs").empty(); }

class Gatherer {
 public:
  Gatherer(const Catalogue& catalogue, PackShelf& shelf) : catalogue_(catalogue), shelf_(shelf) {}

  void add_named(const std::string& name) {
    std::error_code error;
    if (name != "-" && fs::is_directory(name, error)) {
      const std::size_t before = reached_;
      walk(name);
      if (reached_ == before) add_fault(name, "this folder holds no levels");
      return;
    }
    Source source{name};
    if (!fs::exists(name, error)) std::tie(source.path, source.selector) = split_selector(name);
    try {
      if (source.path == "-" || !fs::is_regular_file(source.path, error)) {
        source.piped = read_bytes(source.path);
      } else if (source.selector.empty() && is_pack(source.path, head_of(source))) {
        add_pack(source.path, true);
        return;
      }
    } catch (const InputError& fault) {
      source.error = fault;
    }
    add_source(std::move(source));
  }

  Inputs finish() {
    // A file may have been passed over before the pack that names it was met.
    std::erase_if(inputs_.skipped,
                  [&](const std::string& path) { return seen_.contains(identity_of(path)); });
    std::erase_if(inputs_.sources, [&](const Source& source) {
      return source.listed && !source.selector.empty() && seen_.contains(identity_of(source.path));
    });
    for (Source& source : inputs_.sources) {
      source.listed = source.listed && !reached_directly_.contains(identity_of(source.path));
    }
    return std::move(inputs_);
  }

 private:
  void add_fault(const Path& path, const std::string& message, int line = 0) {
    ++reached_;
    inputs_.sources.push_back({.path = path.string(), .error = InputError(line, message)});
  }

  void add_source(Source source) {
    ++reached_;
    const std::string file = identity_of(source.path);
    if (seen_.contains(file)) {
      if (!source.listed) reached_directly_.insert(file);
      return;
    }
    if (seen_.insert(source.selector.empty() ? file : file + '#' + source.selector).second) {
      inputs_.sources.push_back(std::move(source));
    }
  }

  void note_pack(const PackFile& file) {
    if (std::ranges::find(inputs_.packs, &file) == inputs_.packs.end())
      inputs_.packs.push_back(&file);
  }

  void add_pack(const Path& path, bool named) {
    const PackFile& file = shelf_.open(path);
    note_pack(file);
    if (named && file.pack && file.pack->entries.empty())
      add_fault(path, "this pack lists no levels");
    if (file.error || !file.matches.empty()) ++reached_;
    for (std::size_t index = 0; index < file.matches.size(); ++index) {
      const std::string_view selector = split_selector(file.pack->entries[index].name).second;
      for (const Path& level : file.matches[index]) {
        if (!shelf_.exclusions().cover(level, file.levels.parent_path()))
          add_source({.path = level.string(), .selector = std::string(selector), .listed = true});
      }
    }
  }

  [[nodiscard]] bool is_pack(const Path& path, const Text& head) const {
    if (catalogue_.recogniser(head, Recognition::yes) != nullptr) return false;
    if (extension_of(path) == ".txt" && is_under_packs(path)) return true;
    return catalogue_.claimant(path) == nullptr && looks_like_pack(head);
  }

  void walk(const Path& folder) {
    if (!walked_.insert(identity_of(folder)).second) {
      ++reached_;
      return;
    }
    std::error_code error;
    std::vector<std::string> names;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      names.push_back(entry->path().filename().string());
    }
    if (error) add_fault(folder, "this folder cannot be read: " + error.message());
    std::ranges::sort(names);
    for (const std::string& name : names) {
      const Path path = folder == "." ? Path(name) : folder / name;
      if (shelf_.exclusions().match(path)) continue;
      if (!fs::is_directory(path, error)) {
        add_found(path);
      } else if (!name.starts_with('.')) {
        walk(path);
      }
    }
  }

  void add_found(const Path& path) {
    const auto* beside = shelf_.open_beside(path);
    if (beside != nullptr && noted_.insert(beside).second) {
      for (const PackFile* file : *beside) note_pack(*file);
    }
    Source source{path.string()};
    const bool claimed = catalogue_.claimant(path) != nullptr || !shelf_.listings_of(path).empty();
    const bool under_packs = is_under_packs(path);
    std::error_code error;
    try {
      if (fs::exists(path, error) && !fs::is_regular_file(path, error)) {
        throw InputError(0, "this is not an ordinary file");
      }
      if (under_packs && is_pack(path, head_of(source))) {
        add_pack(path, false);
        return;
      }
      if (claimed || catalogue_.recogniser(head_of(source), Recognition::yes) != nullptr) {
        add_source(std::move(source));
        return;
      }
    } catch (const InputError& fault) {
      if (claimed || (under_packs && extension_of(path) == ".txt")) {
        add_fault(path, fault.what());
        return;
      }
    }
    inputs_.skipped.push_back(path.string());
  }

  const Catalogue& catalogue_;
  PackShelf& shelf_;
  Inputs inputs_;
  std::set<std::string> seen_;
  std::set<std::string> reached_directly_;  // After a pack had named them.
  std::set<std::string> walked_;
  std::set<const void*> noted_;
  std::size_t reached_ = 0;  // Levels and faults met, repeats included.
};

}  // namespace

void check_settings(const Inputs& inputs, const Catalogue& catalogue) {
  const Settings& settings = catalogue.options().settings;
  if (settings.options.empty() && settings.heuristic.empty()) return;
  std::vector<const Adapter*> used;
  for (const Source& source : inputs.sources) {
    if (source.error) continue;
    try {
      const Adapter* adapter = &catalogue.reader_of(source.path, head_of(source));
      if (std::ranges::find(used, adapter) == used.end()) used.push_back(adapter);
    } catch (const InputError&) {
      continue;  // It is reported in its turn.
    }
  }
  if (!used.empty()) catalogue.check_settings(used);
}

Inputs gather(std::span<const std::string> paths, const Catalogue& catalogue, PackShelf& shelf) {
  Gatherer gatherer(catalogue, shelf);
  for (const std::string& path : paths) gatherer.add_named(path);
  Inputs inputs = gatherer.finish();
  check_settings(inputs, catalogue);
  return inputs;
}

}  // namespace parproof::workflow
