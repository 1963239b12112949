#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "input/gather.hpp"

namespace parproof::workflow {

/// A level and where it came from; or, when `level.error` is set, why there is none.
struct LoadedLevel {
  /// The path, with `#3` where the file holds several levels.
  std::string name;
  std::string file;
  /// Whether it was first reached through a pack.
  bool listed = false;
  /// Its place in the file, from 1, and how many levels the file has.
  std::size_t number = 1;
  std::size_t siblings = 1;
  /// These two are null when the file could not be read or recognised.
  const Adapter* adapter = nullptr;
  std::shared_ptr<const Text> text{};
  Settings settings{};
  Level level{};
  /// For a picture, what was read from it. `text` is then this level file, and not the file's
  /// bytes.
  std::optional<Transcript> transcript{};
  /// The memory that opening the file took.
  std::size_t file_bytes = 0;
  /// Those of the packs against which this reading of the level is held.
  std::map<std::string, std::string> pack_options{};
  /// What solved an earlier form of the level. If it still does, it is an upper bound.
  std::vector<std::string> old_solution{};
  /// The patterns of the moves without which it is solved.
  std::vector<std::string> forbidden{};
};

/// The selected levels of a source; a file that cannot be read gives one with an error.
/// Throws `UsageError` for a setting that the adapter cannot take.
std::vector<LoadedLevel> load(const Source& source, const Catalogue& catalogue);

/// The same, one at a time, for as long as `visit` returns true.
void load_each(const Source& source, const Catalogue& catalogue,
               const std::function<bool(LoadedLevel&)>& visit);

/// The lines of open packs that name this level, and count as it does. Throws `UsageError` if the
/// user has set another metric than theirs.
std::vector<Listing> listings_of(const LoadedLevel& loaded, const PackShelf& shelf);

/// Leaves out an outside heuristic that is for another puzzle, and takes what a large file holds
/// off the memory limit.
Options options_for(const LoadedLevel& loaded, Options options);

/// The one level that a path stands for. Throws `UsageError` when it stands for several.
LoadedLevel load_one(const std::string& path, const Catalogue& catalogue);

/// The level that a picture shows; or one with an error, for any other file too.
LoadedLevel load_picture(const std::string& path, const Catalogue& catalogue);

/// Splits at `;` and line ends, and also at spaces and commas unless the puzzle's moves have spaces
/// in them.
std::vector<std::string> split_moves(std::string_view text, const Adapter& adapter);

}  // namespace parproof::workflow
