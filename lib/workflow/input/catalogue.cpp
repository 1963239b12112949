#include "input/catalogue.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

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

const Adapter* Catalogue::claimant(const Path& path) const {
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

const Adapter* Catalogue::recogniser(const Text& head, Recognition least) const {
  for (const Recognition wanted : {Recognition::yes, least}) {
    for (const Adapter* adapter : adapters_) {
      if (adapter->recognise(head) == wanted) return adapter;
    }
  }
  return nullptr;
}

const Adapter& Catalogue::reader_of(const Path& path, const Text& head) const {
  if (chosen_ != nullptr) return *chosen_;
  const Adapter* by_name = claimant(path);
  if (by_name != nullptr && by_name->recognise(head) != Recognition::no) return *by_name;
  if (const Adapter* by_content = recogniser(head, Recognition::when_named)) return *by_content;
  if (by_name != nullptr) return *by_name;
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
