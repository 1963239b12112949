#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/text.hpp"

namespace parproof::workflow {

/// The perfect, three-star and two-star scores.
using Thresholds = std::array<int, 3>;

/// One line of a pack. The views point into the pack's text.
struct PackEntry {
  int line = 0;
  /// The line as written.
  std::string_view raw{};
  std::string_view display_name{};
  /// The level's file, without its folder and extension.
  std::string_view name{};
  /// Three at most, in the order of `Thresholds`.
  std::vector<int> scores{};
  std::vector<std::string_view> score_texts{};
  /// What stands between the fields.
  char separator = ' ';
  /// Whether splitting at each single space gives the same fields.
  bool is_plain = true;
  /// Why the line cannot be read, or empty.
  std::string fault{};

  [[nodiscard]] std::optional<Thresholds> thresholds() const;
};

struct Pack {
  Text text;
  /// Empty when the file begins with an entry.
  std::string_view title;
  std::vector<PackEntry> entries;
  /// From a line `metric: pushes` or `cost: heavy`: what the numbers count.
  std::map<std::string, std::string> options{};
};

/// A bad line becomes an entry with a fault. Throws `InputError` for too many.
Pack read_pack(Text text);

/// Whether the text has a title and then entries with scores.
bool looks_like_pack(const Text& head);

struct Rescoring {
  const PackEntry* entry;
  Thresholds thresholds;
};

/// The pack's bytes with other scores, and every other byte as it was.
std::string rescored(const Pack& pack, std::vector<Rescoring> changes);

/// A new line for a pack.
std::string entry_text(std::string_view display_name, std::string_view name,
                       const Thresholds& thresholds, char separator = ' ');

}  // namespace parproof::workflow
