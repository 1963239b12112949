#include "input/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "parproof/detail/memory.hpp"
#include "parproof/search.hpp"

namespace parproof::workflow {
namespace {

/// Whether another puzzle makes levels of the start of a file too.
bool can_read(const Adapter& rival, const Text& text) {
  constexpr std::size_t enough = 16;
  try {
    const LevelIndex index = rival.index(text, {});
    for (std::size_t place = 0; place < std::min(index.count, enough); ++place) {
      if (index.level(place).error) return false;
    }
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// A file's levels, and what they share.
class OpenFile {
 public:
  OpenFile(const Source& source, const Catalogue& catalogue)
      : file_{source.path, source.path, source.listed} {
    const std::size_t before = detail::resident_bytes();
    try {
      open(source, catalogue);
      file_.file_bytes = std::max(before, detail::resident_bytes()) - before;
    } catch (const InputError& error) {
      file_.level.error = error;
    }
  }

  [[nodiscard]] std::size_t count() const { return index_.count; }

  /// Stands for the whole file, when that cannot be read.
  [[nodiscard]] LoadedLevel fault() const { return file_; }

  /// The first level that is read carries the remarks about the whole file.
  LoadedLevel level_at(std::size_t place) {
    LoadedLevel loaded = file_;
    loaded.number = place + 1;
    loaded.level = index_.level(place);
    for (Remark& remark : std::exchange(remarks_, {}))
      loaded.level.remarks.push_back(std::move(remark));
    return loaded;
  }

  /// The places of the levels that `3` or `id=NAME` stands for.
  std::vector<std::size_t> places_of(std::string_view selector) {
    if (const std::optional<int> number = parse_integer(selector)) {
      if (*number < 1 || std::cmp_greater(*number, count())) return {};
      return {static_cast<std::size_t>(*number - 1)};
    }
    if (ids_.empty()) {
      for (std::size_t place = 0; place < count(); ++place)
        ids_.emplace(index_.id ? index_.id(place) : "", place);
    }
    std::vector<std::size_t> places;
    const auto [first, last] = ids_.equal_range(selector.substr(selector.find('=') + 1));
    for (auto found = first; found != last; ++found) places.push_back(found->second);
    return places;
  }

  [[nodiscard]] LoadedLevel missing(const std::string& selector) const {
    LoadedLevel loaded = file_;
    loaded.name += '#' + selector;
    loaded.siblings = 1;
    if (!file_.level.error) {
      loaded.level.error = InputError(0, fmt::format("there is no level {} among the file's {}",
                                                     in_quotes("#" + selector), count()));
    }
    return loaded;
  }

 private:
  void open(const Source& source, const Catalogue& catalogue) {
    if (source.error) throw InputError(*source.error);
    std::string bytes = source.piped ? *source.piped : read_bytes(source.path);
    const Adapter* viewer = catalogue.viewer_of(source.path, Text::glimpse(bytes));
    if (viewer != nullptr) file_.transcript = viewer->transcribe(bytes);
    file_.text =
        std::make_shared<const Text>(file_.transcript ? file_.transcript->text : std::move(bytes));
    const Text head = Text::glimpse(file_.text->bytes());
    file_.adapter = &catalogue.reader_of(source.path, head);
    file_.settings = catalogue.settings_for(*file_.adapter);
    file_.pack_options = source.pack_options;
    for (const auto& [key, value] : source.pack_options) {
      if (std::ranges::count(file_.adapter->info().options, key, &Choice::name) == 0)
        throw InputError(0, fmt::format("its pack gives a {}, but {} has no such option", key,
                                        file_.adapter->info().name));
      file_.settings.options.emplace(key, value);
    }
    if (!source.definition.empty()) file_.settings.options["definition"] = source.definition;
    index_ = file_.adapter->index(*file_.text, file_.settings);
    file_.siblings = count();
    for (const Adapter* rival : catalogue.rivals_for(source.path, head)) {
      if (!can_read(*rival, *file_.text)) continue;
      remarks_.push_back({"ambiguous", 0,
                          fmt::format("this file was read as {0}, but could be {1}; choose with "
                                      "--puzzle {0} or --puzzle {1}",
                                      file_.adapter->info().name, rival->info().name)});
    }
    if (!file_.transcript) return;
    for (const Remark& doubt : file_.transcript->doubts)
      remarks_.push_back({doubt.code, 0, doubt.message});
  }

  LoadedLevel file_;
  LevelIndex index_;
  std::vector<Remark> remarks_;
  std::multimap<std::string, std::size_t, std::less<>> ids_;
};

}  // namespace

void load_each(const Source& source, const Catalogue& catalogue,
               const std::function<bool(LoadedLevel&)>& visit) {
  OpenFile file(source, catalogue);
  const auto give = [&](LoadedLevel loaded, const std::string& selector) {
    if (!selector.empty()) loaded.name += '#' + selector;
    return visit(loaded);
  };
  for (const std::string& selector : source.selectors) {
    const std::vector<std::size_t> places = file.places_of(selector);
    if (places.empty() && !give(file.missing(selector), "")) return;
    for (const std::size_t place : places) {
      if (!give(file.level_at(place), selector)) return;
    }
  }
  if (!source.selectors.empty()) return;
  if (file.fault().level.error) give(file.fault(), "");
  for (std::size_t place = 0; place < file.count(); ++place) {
    if (!give(file.level_at(place), file.count() > 1 ? std::to_string(place + 1) : "")) return;
  }
}

std::vector<LoadedLevel> load(const Source& source, const Catalogue& catalogue) {
  std::vector<LoadedLevel> levels;
  load_each(source, catalogue, [&](LoadedLevel& loaded) {
    levels.push_back(std::move(loaded));
    return true;
  });
  return levels;
}

std::vector<Listing> listings_of(const LoadedLevel& loaded, const PackShelf& shelf) {
  std::vector<Listing> listings = shelf.listings_of(loaded.file, loaded.number, loaded.level.id);
  if (loaded.level.error) return listings;
  std::erase_if(listings, [&](const Listing& listing) {
    return listing.file->pack->options != loaded.pack_options;
  });
  for (const auto& [key, value] : loaded.pack_options) {
    if (listings.empty() || same_word(loaded.settings.options.at(key), value)) continue;
    throw UsageError(fmt::format("the numbers in {} are for {}={}, but --set asks for another",
                                 listings[0].file->path.string(), key, value));
  }
  return listings;
}

Options options_for(const LoadedLevel& loaded, Options options) {
  constexpr std::size_t allowance = std::size_t{8} << 20;
  if (options.memory_limit && loaded.file_bytes > allowance)
    *options.memory_limit -= std::min(loaded.file_bytes, *options.memory_limit / 2);
  if (options.heuristic.empty()) return options;
  const std::string& puzzle = options.extensions->heuristic(options.heuristic)->puzzle;
  if (!puzzle.empty() && puzzle != loaded.adapter->info().name) options.heuristic.clear();
  return options;
}

LoadedLevel load_one(const std::string& path, const Catalogue& catalogue) {
  PackShelf shelf(Exclusions(), catalogue.options().headings);
  const Inputs inputs = gather(std::span(&path, 1), catalogue, shelf);
  if (inputs.sources.size() != 1) {
    throw UsageError(fmt::format("{} stands for {}; name one level", path,
                                 counted(std::ssize(inputs.sources), "file")));
  }
  const Source& source = inputs.sources.front();
  std::optional<LoadedLevel> only;
  load_each(source, catalogue, [&](LoadedLevel& loaded) {
    if (only) {
      throw UsageError(fmt::format(
          "{} holds {} levels; pick one, as in {}#1", path,
          source.selectors.empty() ? std::to_string(loaded.siblings) : "several", source.path));
    }
    only = std::move(loaded);
    return true;
  });
  return std::move(only.value());
}

LoadedLevel load_picture(const std::string& path, const Catalogue& catalogue) {
  Source source{path};
  try {
    source.piped = read_bytes(path);
    if (catalogue.recogniser(Text::glimpse(*source.piped), Recognition::when_named) == nullptr) {
      throw InputError(0, "this is not a PNG or JPEG picture");
    }
  } catch (const InputError& error) {
    source.error = error;
  }
  LoadedLevel loaded = std::move(load(source, catalogue).front());
  if (!loaded.transcript && !loaded.level.error) {
    loaded.level.error = InputError(0, "this is a level file already, not a picture");
  }
  return loaded;
}

std::vector<std::string> split_moves(std::string_view text, const Adapter& adapter) {
  const std::string_view example = adapter.info().example_move;
  const auto is_in_moves = [&](char letter) { return example.find(letter) != std::string::npos; };
  std::vector<std::string> moves;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.size(), text.find_first_of(";\r\n", begin));
    const std::string_view part = trim(text.substr(begin, end - begin));
    begin = end + 1;
    if (is_in_moves(' ')) {
      if (!part.empty()) moves.emplace_back(part);
      continue;
    }
    for (const std::string_view word : split_words(part, is_in_moves(',') ? "" : ",")) {
      std::ranges::move(adapter.moves_in(word), std::back_inserter(moves));
    }
  }
  return moves;
}

}  // namespace parproof::workflow
