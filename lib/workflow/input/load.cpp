#include "input/load.hpp"

#include <fmt/core.h>

#include "parproof/search.hpp"

namespace parproof::workflow {
namespace {

std::vector<LoadedLevel> select(const Source& source, const LoadedLevel& file,
                                std::vector<Level> levels) {
  std::vector<LoadedLevel> selected;
  for (std::size_t index = 0; index < levels.size(); ++index) {
    LoadedLevel loaded = file;
    loaded.number = index + 1;
    loaded.siblings = levels.size();
    loaded.level = std::move(levels[index]);
    if (file.transcript) {
      for (const Remark& doubt : file.transcript->doubts)
        loaded.level.remarks.push_back({doubt.code, 0, doubt.message});
    }
    if (source.selector.empty() && levels.size() > 1) loaded.name += fmt::format("#{}", index + 1);
    if (loaded.is_selected_by(source.selector)) selected.push_back(std::move(loaded));
  }
  if (!selected.empty()) return selected;
  throw InputError(0, fmt::format("there is no level {} among the file's {}",
                                  in_quotes("#" + source.selector), levels.size()));
}

}  // namespace

bool LoadedLevel::is_selected_by(std::string_view selector) const {
  if (selector.starts_with("id=")) return selector.substr(3) == level.id;
  return selector.empty() || parse_integer(selector) == static_cast<int>(number);
}

std::vector<LoadedLevel> load(const Source& source, const Catalogue& catalogue) {
  LoadedLevel file{source.selector.empty() ? source.path : source.path + '#' + source.selector,
                   source.path, source.listed};
  try {
    if (source.error) throw InputError(*source.error);
    std::string bytes = source.piped ? *source.piped : read_bytes(source.path);
    if (const Adapter* viewer =
            catalogue.recogniser(Text::glimpse(bytes), Recognition::when_named)) {
      file.transcript = viewer->transcribe(bytes);
    }
    file.text =
        std::make_shared<const Text>(file.transcript ? file.transcript->text : std::move(bytes));
    file.adapter = &catalogue.reader_of(source.path, Text::glimpse(file.text->bytes()));
    file.settings = catalogue.settings_for(*file.adapter);
    return select(source, file, file.adapter->read(*file.text, file.settings));
  } catch (const InputError& error) {
    file.level.error = error;
    return {file};
  }
}

std::vector<Listing> listings_of(const LoadedLevel& loaded, const PackShelf& shelf) {
  std::vector<Listing> listings = shelf.listings_of(loaded.file);
  std::erase_if(listings, [&](const Listing& listing) {
    return !loaded.is_selected_by(split_selector(listing.entry->name).second);
  });
  return listings;
}

Options options_for(const LoadedLevel& loaded, Options options) {
  if (options.heuristic.empty()) return options;
  const std::string& puzzle = options.extensions->heuristic(options.heuristic)->puzzle;
  if (!puzzle.empty() && puzzle != loaded.adapter->info().name) options.heuristic.clear();
  return options;
}

LoadedLevel load_one(const std::string& path, const Catalogue& catalogue) {
  PackShelf shelf;
  const Inputs inputs = gather(std::span(&path, 1), catalogue, shelf);
  if (inputs.sources.size() != 1) {
    throw UsageError(fmt::format("{} stands for {}; name one level", path,
                                 counted(std::ssize(inputs.sources), "file")));
  }
  std::vector<LoadedLevel> levels = load(inputs.sources.front(), catalogue);
  if (levels.size() != 1) {
    throw UsageError(fmt::format("{} holds {} levels; pick one, as in {}#1", path, levels.size(),
                                 inputs.sources.front().path));
  }
  return std::move(levels.front());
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
    const std::size_t end = std::min(text.size(), text.find(';', begin));
    const std::string_view part = trim(text.substr(begin, end - begin));
    begin = end + 1;
    if (is_in_moves(' ')) {
      if (!part.empty()) moves.emplace_back(part);
      continue;
    }
    for (const std::string_view word : split_words(part, is_in_moves(',') ? "" : ",")) {
      moves.emplace_back(word);
    }
  }
  return moves;
}

}  // namespace parproof::workflow
