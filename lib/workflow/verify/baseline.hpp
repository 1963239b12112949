#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "solving/level_solver.hpp"
#include "verify/findings.hpp"
#include "verify/lineage.hpp"

namespace parproof::workflow {

/// How a level differs from what a baseline says of it.
struct Change {
  enum class Optimum : std::uint8_t { same, changed, open };

  /// Its name in the baseline; empty for a new level, which has none of the rest.
  std::string was{};
  bool moved = false;
  bool edited = false;
  /// None if the level could not be read then.
  std::optional<Result<std::string>> before{};
  /// Open when a limit, then or now, leaves both possible.
  Optimum optimum = Optimum::open;
  /// The move of the old solution that fails, from 1; or its last, if that no longer wins.
  std::optional<int> broken_at{};
  /// `optimum-changed` and `solution-broken`.
  std::vector<Finding> findings{};

  [[nodiscard]] Json json() const;
};

/// The output of an earlier `verify --json`, to be held against the levels of a run.
class Baseline {
 public:
  /// Throws `UsageError`, with the file and the line. The inputs and the catalogue must outlive it.
  Baseline(const Path& path, const Inputs& inputs, const Catalogue& catalogue);

  /// Call it for each level of the run, before it is solved. It gives the level its old solution.
  void meet(LoadedLevel& loaded);

  /// For a level that has been met, and has no error.
  [[nodiscard]] Change compare(const Outcome& outcome) const;

  /// The baseline's levels that the files which were met no longer hold, or whose file is no more.
  [[nodiscard]] std::vector<std::string> gone() const;

 private:
  struct Record {
    std::string name;
    std::string options;
    std::size_t number;
    LevelMarks marks;
    std::optional<Result<std::string>> result;
    bool is_gone = false;
  };

  struct File {
    std::vector<Record> records;
    /// For each set of options that it was met with, and each of its levels now.
    std::map<std::string, std::vector<const Record*>> origins{};
  };

  void read(const Path& path);
  void follow_folder();
  void trace(File& file, const LoadedLevel& loaded) const;
  [[nodiscard]] const Record* record_of(const LoadedLevel& loaded) const;

  const Inputs& inputs_;
  const Catalogue& catalogue_;
  std::map<std::string, File> files_;  // By identity, once it has been read.
};

}  // namespace parproof::workflow
