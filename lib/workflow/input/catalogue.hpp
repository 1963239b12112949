#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "input/files.hpp"
#include "packs/columns.hpp"
#include "parproof/adapter.hpp"

namespace parproof::workflow {

/// A folder with this file has rules of its own, so no other adapter may read its levels.
constexpr std::string_view game_file_name = "parproof.json";

/// The user's choices about which files to read, and how.
struct InputOptions {
  /// An adapter's name, or empty to go by each file's content.
  std::string puzzle{};
  std::vector<std::string> excluded{};
  /// For whichever adapters accept them.
  Settings settings{};
  /// Set for outside rules: whether a file in a folder is one of their levels.
  std::function<bool(const Path&)> is_level{};
  /// The game file that gave those rules, if one did.
  Path game_file{};
  /// Those of packs that are tables.
  Headings headings{};
};

/// The adapters of one run: which of them reads a file, and with what settings.
class Catalogue {
 public:
  /// Throws `UsageError` for a puzzle, option or heuristic that no adapter has.
  Catalogue(const Adapters& adapters, InputOptions options);

  [[nodiscard]] const InputOptions& options() const { return options_; }

  /// The adapter to which a file belongs by its name, or null.
  [[nodiscard]] const Adapter* claimant(const Path& path) const;

  [[nodiscard]] bool has_extension_when_named(const Path& path) const;

  /// The first adapter that is at least this sure of a file's first bytes, or null.
  [[nodiscard]] const Adapter* recogniser(const Text& head, Recognition least) const;

  /// The adapter that may take the file for a picture, or null.
  [[nodiscard]] const Adapter* viewer_of(const Path& path, const Text& head) const;

  /// The adapter for a file that must be read. Throws `InputError` when there is none.
  [[nodiscard]] const Adapter& reader_of(const Path& path, const Text& head) const;

  /// The others that recognise a file, if nothing but its shape has chosen its reader.
  [[nodiscard]] std::vector<const Adapter*> rivals_for(const Path& path, const Text& head) const;

  /// Whether a folder's game file names other rules than those of this run.
  [[nodiscard]] bool has_other_rules(const Path& folder) const;

  /// Whether `--puzzle` names an adapter that recognises the file.
  [[nodiscard]] bool is_chosen_format(const Text& head) const;

  /// Those that the adapter accepts.
  [[nodiscard]] Settings settings_for(const Adapter& adapter) const;

  /// Throws `UsageError` for an option or heuristic that none of these adapters accepts.
  void check_settings(const std::vector<const Adapter*>& adapters) const;

 private:
  /// By the choice of the user, a header or an extension; or null.
  [[nodiscard]] const Adapter* known_reader(const Path& path, const Text& head) const;

  std::vector<const Adapter*> adapters_;
  const Adapter* chosen_ = nullptr;
  InputOptions options_;
};

}  // namespace parproof::workflow
