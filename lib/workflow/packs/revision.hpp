#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "packs/shelf.hpp"
#include "solving/level_solver.hpp"

namespace parproof::workflow {

/// One file, as it is and as it should be.
struct Edit {
  Path path;
  /// Empty for a file that does not exist.
  std::string before;
  std::string after;

  /// As a unified diff.
  [[nodiscard]] std::string patch(const Path& root) const;

  /// Throws `OutputError`, also when the file has changed since it was read, or when a link leads
  /// out of the game's folder.
  void write() const;
};

/// The folder in which a patch of these edits applies, since `git apply` refuses `..`: the present
/// one if it holds them all, else their repository's or their game's.
Path patch_root(std::span<const Edit> edits);

/// Collects changes to a game's files, to be shown or written once all are known.
class Revision {
 public:
  /// Levels are added to `new_home`, a pack that need not exist. Throws `InputError` if it exists
  /// and cannot be read.
  Revision(PackShelf& shelf, Path new_home);

  void rescore(const Listing& listing, const Thresholds& thresholds);

  /// The pack line for a level that no pack lists, which joins the new home if there is one.
  /// Throws `UsageError` if that pack could not find the level.
  std::string list(const LoadedLevel& loaded, const Thresholds& thresholds);

  /// Puts a proved solution into the level's notes, unless they have one as short. Returns false
  /// if the level's file has no place for it.
  bool annotate(const Outcome& outcome);

  /// Gives a level's own par another number. Returns false if that cannot be done in its file.
  bool set_par(const LoadedLevel& loaded, int par);

  [[nodiscard]] std::vector<Edit> pack_edits() const;
  [[nodiscard]] std::vector<Edit> level_edits() const;

 private:
  [[nodiscard]] std::string selector_of(const LoadedLevel& loaded);
  Edit* edit_of(const LoadedLevel& loaded);

  Path new_home_;
  const PackFile* existing_home_ = nullptr;
  PackFile new_json_;  // Stands for a new home that is JSON.
  /// For each file of levels, how many have each id.
  std::map<std::string, std::map<std::string, int>> ids_;
  std::vector<std::string> new_lines_;
  std::map<const PackFile*, std::map<const PackEntry*, Thresholds>> rescorings_;
  std::map<std::string, Edit> levels_;
};

}  // namespace parproof::workflow
