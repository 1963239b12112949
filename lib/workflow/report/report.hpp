#pragma once

#include <string>
#include <vector>

#include "formats/json.hpp"
#include "verify/inspector.hpp"

namespace parproof::workflow {

/// Gathers what the page shows. page/types.d.ts describes the data.
class Report {
 public:
  /// The limits hold for the odds of each game of chance.
  Report(const PackShelf& shelf, Options limits) : shelf_(shelf), limits_(std::move(limits)) {}

  /// `verdict` is the result in words.
  void add(const Outcome& outcome, const Inspection& inspection, std::string_view verdict);

  /// One HTML file that needs nothing else.
  [[nodiscard]] std::string page(std::string_view title, const Inspector& inspector,
                                 const std::vector<const PackFile*>& named_packs);

 private:
  std::size_t number_of(const PackFile* file);

  const PackShelf& shelf_;
  Options limits_;
  std::vector<const PackFile*> packs_;
  std::string levels_;  // As JSON, which is far smaller than its values.
};

}  // namespace parproof::workflow
