#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "input/exclusions.hpp"
#include "packs/columns.hpp"
#include "packs/pack.hpp"
#include "parproof/errors.hpp"

namespace parproof::workflow {

/// A pack, with each entry's level looked for.
struct PackFile {
  Path path;
  /// The folder that its levels lie in.
  Path levels;
  /// One of these two is set.
  std::optional<Pack> pack{};
  std::optional<InputError> error{};
  /// For each entry, the files that it could mean. It is sound when there is exactly one.
  std::vector<std::vector<Path>> matches{};
};

/// A level's line in a pack.
struct Listing {
  const PackFile* file;
  const PackEntry* entry;
};

/// Splits `FILE#3` or `FILE#id=104` into the file and what follows the `#`, which may be empty.
std::pair<std::string_view, std::string_view> split_selector(std::string_view name);

/// One spelling for `3` and `003`.
std::string usual_selector(std::string_view selector);

/// Every pack that a run has met, each read once. What it returns lives as long as it does.
class PackShelf {
 public:
  /// Excluded packs are opened only by name.
  explicit PackShelf(Exclusions exclusions = Exclusions(), Headings headings = {})
      : exclusions_(std::move(exclusions)), headings_(std::move(headings)) {}

  [[nodiscard]] const Exclusions& exclusions() const { return exclusions_; }
  [[nodiscard]] const Headings& headings() const { return headings_; }

  const PackFile& open(const Path& path);

  /// Whether a file is CSV or JSON that gives a par to some level that is there.
  bool is_table_of_levels(const Path& path);

  /// Whether such a table counts as a pack though it was not named and is not in `packs`. Its name
  /// or a heading must speak of pars, since saved games and high scores have the same shape.
  bool is_loose_pack(const Path& path);

  /// Opens the `packs` folder and the loose packs beside a level's own folder, and lists them.
  /// Returns null when there are neither.
  const std::vector<const PackFile*>* open_beside(const Path& level);

  /// The lines of open packs that name a file.
  [[nodiscard]] std::vector<Listing> listings_of(const Path& level) const;

  /// Those that name the whole file, or the level in it with this place or id.
  [[nodiscard]] std::vector<Listing> listings_of(const Path& level, std::size_t number,
                                                 const std::string& id) const;

  /// The name by which a pack would call a level's file.
  static std::string name_in_pack(const Path& level, const Path& levels);

  /// The folder of the levels of a pack, which need not exist yet.
  static Path levels_of(const Path& pack);

 private:
  void open_all(const Path& folder, std::vector<const PackFile*>& packs);
  const std::vector<Path>& files_named(const Path& levels, std::string_view name);
  void widen_name(PackEntry& entry, const Path& levels);
  std::string level_named(const Path& levels, std::string_view cell);
  bool holds_pack(const Path& path);
  void read(PackFile& file);
  bool read_table(PackFile& file, const Text& text);
  [[nodiscard]] std::vector<Listing> listings_at(std::vector<std::size_t> places) const;

  Exclusions exclusions_;
  Headings headings_;
  std::map<std::string, PackFile> packs_;                                   // By identity.
  std::map<Path, std::optional<std::vector<const PackFile*>>> beside_;      // By folder of levels.
  std::map<Path, std::map<std::string, std::vector<Path>>> files_by_stem_;  // By folder.
  std::map<Path, std::string> lone_files_;  // The bytes of each that is alone in its folder.
  std::map<Path, bool> tables_;             // What `is_table_of_levels` has found.
  std::vector<Listing> listings_;
  /// Places in `listings_`, by a level file's identity and then by selector.
  std::map<std::string, std::map<std::string, std::vector<std::size_t>>> places_;
};

}  // namespace parproof::workflow
