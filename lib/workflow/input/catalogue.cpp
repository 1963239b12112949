#include "input/catalogue.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "packs/par_table.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::workflow {
namespace {

bool lists(const std::vector<std::string_view>& list, std::string_view word) {
  return std::ranges::find(list, word) != list.end();
}

std::vector<std::string_view> choices_of(const std::vector<const Adapter*>& adapters,
                                         std::vector<Choice> AdapterInfo::* kind) {
  std::vector<std::string_view> names;
  for (const Adapter* adapter : adapters) {
    for (const Choice& choice : adapter->info().*kind) {
      if (!lists(names, choice.name)) names.push_back(choice.name);
    }
  }
  return names;
}

std::vector<std::string_view> names_of(const std::vector<const Adapter*>& adapters) {
  std::vector<std::string_view> names;
  names.reserve(adapters.size());
  for (const Adapter* adapter : adapters) names.push_back(adapter->info().name);
  return names;
}

/// Whether a line is the puzzle's name, perhaps with one more word.
bool has_header_of(const Adapter& adapter, const Text& head) {
  return std::ranges::any_of(head.lines(), [&](const Line& line) {
    const auto words = toolkit::setting_words(line.text.substr(0, line.text.find('#')));
    return !words.empty() && words.size() <= 2 && same_word(words[0], adapter.info().name);
  });
}

}  // namespace

Catalogue::Catalogue(const Adapters& adapters, InputOptions options)
    : options_(std::move(options)) {
  for (const auto& adapter : adapters) {
    adapters_.push_back(adapter.get());
    if (same_word(adapter->info().name, options_.puzzle)) chosen_ = adapter.get();
  }
  if (!options_.puzzle.empty() && chosen_ == nullptr) {
    throw UsageError(unknown_word("puzzle", options_.puzzle, names_of(adapters_)));
  }
}

bool Catalogue::has_other_rules(const Path& folder) const {
  const Path file = folder / game_file_name;
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return false;
  return options_.game_file.empty() ? chosen_ == nullptr
                                    : identity_of(file) != identity_of(options_.game_file);
}

const Adapter* Catalogue::claimant(const Path& path) const {
  if (options_.is_level) return options_.is_level(path) ? chosen_ : nullptr;
  const std::string extension = extension_of(path);
  for (const Adapter* adapter : adapters_) {
    if (lists(adapter->info().extensions, extension)) return adapter;
  }
  for (const Adapter* adapter : adapters_) {
    if (lists(adapter->info().extensions_under_levels, extension) &&
        !folder_above(path, "levels").empty()) {
      return adapter;
    }
  }
  return nullptr;
}

bool Catalogue::has_extension_when_named(const Path& path) const {
  return std::ranges::any_of(adapters_, [&](const Adapter* adapter) {
    return lists(adapter->info().extensions_when_named, extension_of(path));
  });
}

const Adapter* Catalogue::recogniser(const Text& head, Recognition least) const {
  for (const Recognition wanted : {Recognition::yes, least}) {
    for (const Adapter* adapter : adapters_) {
      if (adapter->recognise(head) == wanted) return adapter;
    }
  }
  return nullptr;
}

const Adapter* Catalogue::viewer_of(const Path& path, const Text& head) const {
  const Adapter* by_name = claimant(path);
  if (by_name != nullptr && by_name->recognise(head) == Recognition::yes) return by_name;
  return recogniser(head, Recognition::when_named);
}

const Adapter* Catalogue::known_reader(const Path& path, const Text& head) const {
  if (chosen_ != nullptr) return chosen_;
  const std::string extension = extension_of(path);
  const auto owns_extension = [&](const Adapter* adapter) {
    return lists(adapter->info().extensions, extension) ||
           lists(adapter->info().extensions_when_named, extension);
  };
  const auto owner = std::ranges::find_if(adapters_, owns_extension);
  const Adapter* by_name = owner != adapters_.end() ? *owner : claimant(path);
  if (by_name != nullptr && by_name->recognise(head) != Recognition::no) return by_name;
  if (const Adapter* sure = recogniser(head, Recognition::yes)) return sure;
  for (const Adapter* adapter : adapters_) {
    if (has_header_of(*adapter, head) && adapter->recognise(head) != Recognition::no)
      return adapter;
  }
  return owner != adapters_.end() ? *owner : nullptr;
}

std::vector<const Adapter*> Catalogue::rivals_for(const Path& path, const Text& head) const {
  if (known_reader(path, head) != nullptr) return {};
  std::vector<const Adapter*> rivals = adapters_;
  std::erase_if(rivals,
                [&](const Adapter* each) { return each->recognise(head) == Recognition::no; });
  if (!rivals.empty()) rivals.erase(rivals.begin());
  return rivals;
}

bool Catalogue::is_chosen_format(const Text& head) const {
  return chosen_ != nullptr && chosen_->recognise(head) != Recognition::no;
}

const Adapter& Catalogue::reader_of(const Path& path, const Text& head) const {
  if (const Adapter* known = known_reader(path, head)) return *known;
  if (const Adapter* by_shape = recogniser(head, Recognition::when_named)) return *by_shape;
  if (const Adapter* by_folder = claimant(path)) return *by_folder;
  if (looks_like_pars(path, head)) refuse_pars(head);
  if (head.lines().empty()) throw InputError(1, "the file is empty");
  throw InputError(head.lines().front().number,
                   fmt::format("this is no level of a known puzzle ({}); name one with --puzzle to "
                               "learn what is wrong",
                               fmt::join(names_of(adapters_), ", ")));
}

Settings Catalogue::settings_for(const Adapter& adapter) const {
  Settings settings = options_.settings;
  const auto accepted = choices_of({&adapter}, &AdapterInfo::options);
  std::erase_if(settings.options, [&](const auto& pair) { return !lists(accepted, pair.first); });
  if (!lists(choices_of({&adapter}, &AdapterInfo::heuristics), settings.heuristic)) {
    settings.heuristic.clear();
  }
  return settings;
}

void Catalogue::check_settings(const std::vector<const Adapter*>& adapters) const {
  const auto check = [&](std::string_view kind, std::string_view word, const auto& member) {
    const auto accepted = choices_of(adapters, member);
    if (lists(accepted, word)) return;
    const std::string puzzles = fmt::format("{}", fmt::join(names_of(adapters), " or "));
    throw UsageError(unknown_word(fmt::format("{} {}", puzzles, kind), word, accepted));
  };
  for (const auto& [key, value] : options_.settings.options)
    check("option", key, &AdapterInfo::options);
  if (!options_.settings.heuristic.empty()) {
    check("heuristic", options_.settings.heuristic, &AdapterInfo::heuristics);
  }
}

}  // namespace parproof::workflow
