#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "input/catalogue.hpp"
#include "packs/shelf.hpp"

namespace parproof::workflow {

/// A file to read levels from. There may be very many, so it holds little but names.
struct Source {
  std::string path;
  /// What followed a `#`, each time that the file was named in a row; none for all its levels.
  std::vector<std::string> selectors{};
  /// Set when it is already known that there is nothing to read.
  std::optional<InputError> error{};
  /// The bytes of a pipe, which can be read only once.
  std::optional<std::string> piped{};
  /// Whether it was first reached through a pack.
  bool listed = false;
  /// The file that was named beside it and holds its rules, if any.
  std::string definition{};
  /// What its pack's numbers count, where that is not the default.
  std::map<std::string, std::string> pack_options{};
};

/// What the paths of a command line stand for, in order, each thing once.
struct Inputs {
  std::vector<Source> sources;
  /// Those that were named, found in a folder, or lie beside a folder of levels that was.
  std::vector<const PackFile*> packs;
  /// Files in folders that are neither level nor pack.
  std::vector<std::string> skipped;
  /// Those of them that seem to hold pars.
  std::vector<std::string> unread_pars{};
};

/// Throws `UsageError` for settings that none of the files accepts.
void check_settings(const Inputs& inputs, const Catalogue& catalogue);

/// Walks folders and opens packs, and checks the settings, so that a misspelt one costs no search.
Inputs gather(std::span<const std::string> paths, const Catalogue& catalogue, PackShelf& shelf);

}  // namespace parproof::workflow
