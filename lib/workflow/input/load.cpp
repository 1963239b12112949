#include "input/load.hpp"

#include <fmt/format.h>

#include <map>

#include "parproof/search.hpp"

namespace parproof::workflow {
namespace {

/// Fills in what the file's levels share. Throws `InputError`.
std::vector<Level> read_levels(const Source& source, const Catalogue& catalogue,
                               LoadedLevel& file) {
  if (source.error) throw InputError(*source.error);
  std::string bytes = source.piped ? *source.piped : read_bytes(source.path);
  if (const Adapter* viewer = catalogue.recogniser(Text::glimpse(bytes), Recognition::when_named)) {
    file.transcript = viewer->transcribe(bytes);
  }
  file.text =
      std::make_shared<const Text>(file.transcript ? file.transcript->text : std::move(bytes));
  file.adapter = &catalogue.reader_of(source.path, Text::glimpse(file.text->bytes()));
  file.settings = catalogue.settings_for(*file.adapter);
  std::vector<Level> levels = file.adapter->read(*file.text, file.settings);
  file.siblings = levels.size();
  if (!file.transcript) return levels;
  for (const Remark& doubt : file.transcript->doubts)
    levels.at(0).remarks.push_back({doubt.code, 0, doubt.message});
  return levels;
}

std::vector<LoadedLevel> select(std::span<const std::string> selectors, const LoadedLevel& file,
                                const std::vector<Level>& levels) {
  std::map<std::string, std::vector<std::size_t>> places;
  for (std::size_t index = 0; index < levels.size(); ++index) {
    places[std::to_string(index + 1)].push_back(index);
    places["id=" + levels[index].id].push_back(index);
  }
  std::vector<LoadedLevel> selected;
  for (const std::string& selector : selectors) {
    LoadedLevel loaded = file;
    loaded.name += '#' + selector;
    const std::vector<std::size_t>& found = places[usual_selector(selector)];
    for (const std::size_t index : found) {
      loaded.number = index + 1;
      loaded.level = levels[index];
      selected.push_back(loaded);
    }
    if (!found.empty()) continue;
    loaded.siblings = 1;
    if (!file.level.error) {
      loaded.level.error = InputError(0, fmt::format("there is no level {} among the file's {}",
                                                     in_quotes("#" + selector), levels.size()));
    }
    selected.push_back(std::move(loaded));
  }
  return selected;
}

}  // namespace

std::vector<LoadedLevel> load(const Source& source, const Catalogue& catalogue) {
  LoadedLevel file{source.path, source.path, source.listed};
  std::vector<Level> levels;
  try {
    levels = read_levels(source, catalogue, file);
  } catch (const InputError& error) {
    file.level.error = error;
  }
  if (!source.selectors.empty()) return select(source.selectors, file, levels);
  if (file.level.error) return {file};
  std::vector<LoadedLevel> all(levels.size(), file);
  for (std::size_t index = 0; index < levels.size(); ++index) {
    all[index].number = index + 1;
    all[index].level = std::move(levels[index]);
    if (levels.size() > 1) all[index].name += fmt::format("#{}", index + 1);
  }
  return all;
}

std::vector<Listing> listings_of(const LoadedLevel& loaded, const PackShelf& shelf) {
  return shelf.listings_of(loaded.file, loaded.number, loaded.level.id);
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
    const std::size_t end = std::min(text.size(), text.find_first_of(";\r\n", begin));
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
