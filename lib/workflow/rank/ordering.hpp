#pragma once

#include <map>
#include <string>
#include <vector>

#include "packs/revision.hpp"

namespace parproof::workflow {

/// The levels of a pack, or of a file that holds many, in the order in which they are played.
struct Series {
  struct Member {
    std::string level;
    double difficulty;
    /// Among the entries of the pack, or the levels of the file.
    std::size_t place;
    const PackEntry* entry = nullptr;
    bool is_out_of_order = false;
  };

  std::string name;
  /// Null for a file of levels.
  const PackFile* pack = nullptr;
  std::vector<Member> members{};

  /// From the easiest. Equal ones keep their order.
  [[nodiscard]] std::vector<Member> sorted() const;

  /// The pack with its entries in that order. An entry without a difficulty keeps its place.
  [[nodiscard]] Edit reordered() const;
};

/// Gathers levels into their series.
class Ordering {
 public:
  void add(const LoadedLevel& loaded, std::span<const Listing> listings, double difficulty);

  /// In the order in which they were first met.
  [[nodiscard]] std::vector<Series> finish();

 private:
  Series& series_named(const std::string& name, const PackFile* pack);

  std::vector<Series> all_;
  std::map<std::string, std::size_t> places_;
};

}  // namespace parproof::workflow
