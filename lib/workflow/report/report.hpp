#pragma once

#include <string>
#include <vector>

#include "formats/json.hpp"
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

  /// Until this, an older file stays as it was.
  void finish(std::string_view title, const Inspector& inspector,
              const std::vector<const PackFile*>& named_packs);

 private:
  std::size_t number_of(const PackFile* file);

  void write_data(std::string_view json);
  /// Returns how many moves there was room and time for.
  std::size_t write_steps(const Outcome& outcome, PictureSet& pictures);

  OutputFile file_;
  const PackShelf& shelf_;
  Options limits_;
  std::vector<const PackFile*> packs_;
  bool is_empty_ = true;
};

}  // namespace parproof::workflow
