#include "input/gather.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "packs/par_table.hpp"

namespace parproof::workflow {
namespace {

namespace fs = std::filesystem;

Text head_of(const Source& source) {
  return Text::glimpse(source.piped ? *source.piped : read_bytes(source.path, Text::glimpse_bytes));
}

bool is_under_packs(const Path& path) { return !folder_above(path, "packs").empty(); }

Source source_of(std::string_view path, std::string_view selector) {
  Source source{std::string(path)};
  if (!selector.empty()) source.selectors.emplace_back(selector);
  return source;
}

/// So that a pack which picks many levels of one file has it read once.
std::vector<Source> joined(std::vector<Source> sources) {
  const auto is_pick = [](const Source& source) {
    return !source.selectors.empty() && !source.error && !source.piped;
  };
  std::vector<Source> kept;
  for (Source& source : sources) {
    if (!kept.empty() && is_pick(source) && is_pick(kept.back()) &&
        kept.back().path == source.path && kept.back().listed == source.listed) {
      kept.back().selectors.push_back(std::move(source.selectors[0]));
    } else {
      kept.push_back(std::move(source));
    }
  }
  return kept;
}

FileRole role_of(const Source& source, const Catalogue& catalogue) {
  if (source.error) return FileRole::complete;
  try {
    const Text head = head_of(source);
    const Adapter& adapter = catalogue.reader_of(source.path, head);
    const FileRole role = adapter.role_of(head);
    // Levels may follow a definition far down.
    if (role != FileRole::definition) return role;
    return source.piped ? FileRole::complete : adapter.role_of(Text(read_bytes(source.path)));
  } catch (const InputError&) {
    return FileRole::complete;  // It is reported in its turn.
  }
}

bool is_recognised(const Source& source, const Catalogue& catalogue) {
  try {
    return catalogue.recogniser(head_of(source), Recognition::when_named) != nullptr;
  } catch (const InputError&) {
    return false;
  }
}

/// A file that needs a definition gets the last one named before it, or else the first. One that is
/// used so is no level itself.
void lend_definitions(std::vector<Source>& sources, const std::set<std::string>& named,
                      const Catalogue& catalogue) {
  if (named.size() < 2 || catalogue.options().settings.options.contains("definition")) return;
  std::vector<FileRole> roles;
  for (const Source& source : sources)
    roles.push_back(named.contains(source.path) ? role_of(source, catalogue) : FileRole::complete);
  std::size_t lender = std::ranges::find(roles, FileRole::definition) - roles.begin();
  if (lender == roles.size()) return;
  std::set<std::string> lent;
  for (std::size_t index = 0; index < sources.size(); ++index) {
    if (roles[index] == FileRole::definition) lender = index;
    if (roles[index] == FileRole::needs_definition)
      lent.insert(sources[index].definition = sources[lender].path);
  }
  std::erase_if(sources, [&](const Source& source) { return lent.contains(source.path); });
}

/// A file is read in the metric of the packs that list it. Where they differ, it is read again for
/// each further metric, for the levels that are listed in that.
std::vector<Source> in_metrics_of_packs(std::vector<Source> sources, PackShelf& shelf) {
  std::vector<Source> all;
  for (Source& source : sources) {
    if (!source.listed && !source.piped) shelf.open_beside(source.path);
    std::map<std::map<std::string, std::string>, std::set<std::string>> metrics;
    for (const Listing& listing : shelf.listings_of(source.path))
      metrics[listing.file->pack->options].emplace(split_selector(listing.entry->name).second);
    if (!metrics.empty()) source.pack_options = metrics.extract(metrics.begin()).key();
    all.push_back(source);
    for (const auto& [options, picks] : metrics) {
      Source again = source;
      again.pack_options = options;
      if (!picks.contains("")) {
        again.selectors.assign(picks.begin(), picks.end());
        if (!source.selectors.empty())
          std::erase_if(again.selectors, [&](const std::string& pick) {
            return std::ranges::count(source.selectors, pick) == 0;
          });
        if (again.selectors.empty()) continue;
      }
      all.push_back(std::move(again));
    }
  }
  return all;
}

/// The two ends of `FILE#3-20`.
std::optional<std::pair<int, int>> range_in(std::string_view name) {
  const std::size_t mark = name.rfind('#');
  const std::vector<std::string_view> ends = split_at(name.substr(mark + 1), '-');
  if (mark == std::string_view::npos || ends.size() != 2 || !parse_integer(ends[0]) ||
      !parse_integer(ends[1]))
    return std::nullopt;
  return std::pair(*parse_integer(ends[0]), *parse_integer(ends[1]));
}

class Gatherer {
 public:
  Gatherer(const Catalogue& catalogue, PackShelf& shelf) : catalogue_(catalogue), shelf_(shelf) {}

  void add_named(const std::string& name) {
    const std::size_t before = reached_;
    std::error_code error;
    if (name != "-" && fs::is_directory(name, error)) {
      const std::size_t skipped = inputs_.skipped.size();
      walk(name);
      if (reached_ == before) add_passed_over(skipped);
      if (reached_ == before) {
        add_fault(name, inputs_.skipped.size() == skipped
                            ? "this folder holds no levels"
                            : "this folder holds no levels of a known puzzle; add --plugin or "
                              "--rules for another one, or name a file to learn what is wrong");
      }
      return;
    }
    if (const auto range = range_in(name); range && !fs::exists(name, error)) {
      add_range(name, range->first, range->second);
      return;
    }
    const auto [path, selector] = split_selector(name);
    Source source = fs::exists(name, error) ? Source{name} : source_of(path, selector);
    try {
      if (source.path == "-" || !fs::is_regular_file(source.path, error)) {
        source.piped = read_bytes(source.path);
      } else if (source.selectors.empty() && is_pack(source.path, head_of(source))) {
        add_pack(source.path);
        if (reached_ == before) add_fault(name, "this pack lists no levels");
        return;
      }
    } catch (const InputError& fault) {
      source.error = fault;
    }
    named_.insert(source.path);
    add_source(std::move(source));
  }

  Inputs finish() {
    // A file may have been passed over before the pack that names it was met.
    std::erase_if(inputs_.skipped,
                  [&](const std::string& path) { return seen_.contains(identity_of(path)); });
    std::erase_if(inputs_.sources, [&](const Source& source) {
      return source.listed && !source.selectors.empty() && seen_.contains(identity_of(source.path));
    });
    for (Source& source : inputs_.sources) {
      source.listed = source.listed && !reached_directly_.contains(identity_of(source.path));
    }
    inputs_.sources = joined(std::move(inputs_.sources));
    lend_definitions(inputs_.sources, named_, catalogue_);
    inputs_.sources = in_metrics_of_packs(std::move(inputs_.sources), shelf_);
    return std::move(inputs_);
  }

 private:
  void add_fault(const Path& path, const std::string& message, int line = 0) {
    ++reached_;
    inputs_.sources.push_back({.path = path.string(), .error = InputError(line, message)});
  }

  /// A folder that holds nothing else must have been named for the files that are otherwise read
  /// only by name. Those that need a definition stay out, since it is not known which they need.
  void add_passed_over(std::size_t first) {
    for (std::size_t index = first; index < inputs_.skipped.size(); ++index) {
      Source source{inputs_.skipped[index]};
      std::error_code error;
      if (catalogue_.has_extension_when_named(source.path) &&
          fs::is_regular_file(source.path, error) && is_recognised(source, catalogue_) &&
          role_of(source, catalogue_) == FileRole::complete)
        add_source(std::move(source));
    }
  }

  void add_range(const std::string& name, int first, int last) {
    constexpr int most_levels = 100'000;
    if (first < 1 || last < first || last > most_levels) {
      add_fault(name, fmt::format("a range must rise, within 1-{}", most_levels));
      return;
    }
    Source source{name.substr(0, name.rfind('#'))};
    const std::string file = identity_of(source.path);
    ++reached_;
    for (int number = first; number <= last && !seen_.contains(file); ++number) {
      if (seen_.insert(fmt::format("{}#{}", file, number)).second)
        source.selectors.push_back(std::to_string(number));
    }
    named_.insert(source.path);
    if (!source.selectors.empty()) inputs_.sources.push_back(std::move(source));
  }

  void add_source(Source source) {
    ++reached_;
    const std::string file = identity_of(source.path);
    if (seen_.contains(file)) {
      if (!source.listed) reached_directly_.insert(file);
      return;
    }
    if (seen_.insert(source.selectors.empty() ? file : file + '#' + source.selectors[0]).second) {
      inputs_.sources.push_back(std::move(source));
    }
  }

  void note_pack(const PackFile& file) {
    if (noted_.insert(&file).second) inputs_.packs.push_back(&file);
  }

  void add_pack(const Path& path) {
    const PackFile& file = shelf_.open(path);
    note_pack(file);
    if (file.error) ++reached_;
    for (std::size_t index = 0; index < file.matches.size(); ++index) {
      if (file.matches[index].empty()) ++reached_;
      for (const Path& level : file.matches[index]) {
        if (shelf_.exclusions().cover(level, file.levels.parent_path())) continue;
        Source source =
            source_of(level.native(), split_selector(file.pack->entries[index].name).second);
        source.listed = true;
        try {
          require_ordinary(level);
        } catch (const InputError& fault) {
          source.error = fault;
        }
        add_source(std::move(source));
      }
    }
  }

  [[nodiscard]] bool is_pack(const Path& path, const Text& head) const {
    const bool may_be = (is_under_packs(path) && is_meant_as_pack(path, head)) ||
                        (catalogue_.claimant(path) == nullptr && shelf_.is_table_of_levels(path)) ||
                        (catalogue_.claimant(path) == nullptr &&
                         !catalogue_.is_chosen_format(head) && looks_like_pack(head));
    return may_be && catalogue_.recogniser(head, Recognition::yes) == nullptr;
  }

  void walk(const Path& folder) {
    const auto [walked, is_new] = walked_.try_emplace(identity_of(folder));
    const std::size_t before = reached_;
    reached_ += walked->second ? 1 : 0;
    if (!is_new) return;
    if (catalogue_.has_other_rules(folder)) {
      add_fault(
          folder / game_file_name,
          "this game has its own rules; name its folder in a run of its own, with --allow-rules");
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
    walked->second = reached_ != before;
  }

  void add_found(const Path& path) {
    const auto* beside = shelf_.open_beside(path);
    if (beside != nullptr && noted_.insert(beside).second) {
      for (const PackFile* file : *beside) note_pack(*file);
    }
    Source source{path.string()};
    const bool claimed = catalogue_.claimant(path) != nullptr || !shelf_.listings_of(path).empty();
    const bool under_packs = is_under_packs(path);
    try {
      require_ordinary(path);
      if ((under_packs || shelf_.is_loose_pack(path)) && is_pack(path, head_of(source))) {
        add_pack(path);
        return;
      }
      if (claimed || catalogue_.recogniser(head_of(source), Recognition::yes) != nullptr ||
          catalogue_.is_chosen_format(head_of(source))) {
        add_source(std::move(source));
        return;
      }
      if (is_labelled_pars(path, head_of(source))) inputs_.unread_pars.push_back(path.string());
    } catch (const InputError& fault) {
      if (claimed || (under_packs && has_pack_extension(path))) {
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
  std::set<std::string> named_;
  std::set<std::string> reached_directly_;  // After a pack had named them.
  std::map<std::string, bool> walked_;      // With whether anything was reached in it.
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
  shelf.headings().check_all_were_met();
  return inputs;
}

}  // namespace parproof::workflow
