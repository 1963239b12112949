#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/json.hpp"
#include "rank/ordering.hpp"
#include "report/picture_json.hpp"
#include "verify/inspector.hpp"

namespace parproof::workflow {

/// Writes one HTML file that needs nothing else, a level at a time. page/types.d.ts describes the
/// data.
class Report {
 public:
  /// What a level's search has left of the limits holds for all that is drawn of it. Throws
  /// `OutputError`, as the others do.
  Report(const Path& output, const PackShelf& shelf, Options limits);

  /// `verdict` is the result in words.
  void add(const Outcome& outcome, const Inspection& inspection, std::string_view verdict);

  /// Adds the difficulty of the level that was added last. It brings the outcome's deadline
  /// forward, so that a quick search is not followed by a long rating.
  void rate(Outcome& outcome);

  void add(const PackFile& file, const Inspection& inspection) { packs_[&file] = inspection; }
  void add_baseline(const std::string& file, const std::vector<std::string>& gone);

  /// Until this, an older file stays as it was. `paths` are those that the user named.
  void finish(std::string_view title, const std::vector<std::string>& paths, const Inputs& inputs,
              bool interrupted);

 private:
  /// Each piece of data is an element of its own, so that the page reads only what it shows.
  void begin_data(std::string_view kind);
  void write_data(std::string_view json);
  void end_data();

  /// Returns the level's odds, or null.
  Json write_play(const Outcome& outcome);
  void write_steps(const Outcome& outcome, PictureSet& pictures);

  OutputFile file_;
  const PackShelf& shelf_;
  Options limits_;
  std::map<const PackFile*, Inspection> packs_;
  Ordering ordering_;
  Json baseline_;
};

}  // namespace parproof::workflow
