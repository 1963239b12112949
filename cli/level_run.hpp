#pragma once

#include "common_options.hpp"

namespace parproof::cli {

/// Complains of a level that could not be read, and prints its JSON if that was asked for.
void report_invalid(const workflow::LoadedLevel& loaded, const ReadOptions& reading,
                    Console& console);

/// Says on standard error where the file may have been read otherwise than it was meant.
void warn_of_doubts(const workflow::LoadedLevel& loaded, Console& console);

/// For a command that takes one level. Nothing when it is invalid, which has then been reported.
std::optional<workflow::LoadedLevel> load_level(const std::string& path, const ReadOptions& reading,
                                                Environment& environment);

/// Throws `UsageError` for a level that aims at something else.
void require_goal(const workflow::LoadedLevel& loaded, std::string_view command);

/// The level's name, puzzle and rules, and the cells of a picture that are unsure.
void print_heading(Console& console, const workflow::LoadedLevel& loaded);

/// What the commands that go through many levels have in common: finding the files, solving the
/// levels with progress shown, and saying what was skipped.
class LevelRun {
 public:
  LevelRun(const std::vector<std::string>& paths, const ReadOptions& reading,
           Environment& environment);

  [[nodiscard]] workflow::PackShelf& shelf() { return shelf_; }
  [[nodiscard]] const workflow::Inputs& inputs() const { return inputs_; }
  [[nodiscard]] const workflow::Catalogue& catalogue() const { return catalogue_; }

  /// Gives each level in turn without solving it, until an interrupt.
  void for_each(const std::function<void(const workflow::LoadedLevel&)>& visit) const;

  /// A level's lines in packs. A pack that was named does not bring in the other packs of its
  /// levels.
  std::vector<workflow::Listing> listings_of(const workflow::LoadedLevel& loaded);

  /// Fills in the observer's `progress`.
  void solve(workflow::SolverOptions options, workflow::RunObserver observer);

  /// Complains of the packs' lines that lead to no level. Returns whether there were none.
  bool packs_are_sound();

 private:
  Console& console_;
  const std::atomic<bool>& interrupt_;
  workflow::Catalogue catalogue_;
  workflow::PackShelf shelf_;
  workflow::Inputs inputs_;
};

}  // namespace parproof::cli
