#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/text.hpp"

namespace parproof::workflow {

/// The perfect, three-star and two-star scores.
using Thresholds = std::array<int, 3>;

/// One line, row or object of a pack. The views live as long as the pack.
struct PackEntry {
  /// Where a table keeps one score.
  struct Cell {
    /// What a new number replaces, and what must go before it where the entry lacks the cell.
    std::string_view text;
    std::string lead{};
    std::size_t column = 0;
    std::optional<int> score{};
  };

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
  /// Only in a table: one to three, in the order of `Thresholds`.
  std::vector<Cell> cells{};

  /// How many scores it should have.
  [[nodiscard]] std::size_t width() const {
    return cells.empty() ? Thresholds().size() : cells.size();
  }
  [[nodiscard]] std::optional<Thresholds> thresholds() const;
};

/// How entries are added to a pack that is CSV with headings, or JSON.
struct TableShape {
  /// The place in the text, and what goes before the first new entry and before each further one.
  std::size_t end = 0;
  std::string first_lead{};
  std::string lead{};
  std::function<std::string(std::string_view name, const Thresholds&)> entry_text{};
};

struct Pack {
  Text text;
  /// Empty when the file begins with an entry.
  std::string_view title;
  std::vector<PackEntry> entries;
  /// From a line `metric: pushes` or `cost: heavy`: what the numbers count.
  std::map<std::string, std::string> options{};
  std::optional<TableShape> table{};
  /// Texts that the file does not hold as they are, such as names with escapes.
  std::shared_ptr<std::deque<std::string>> kept = std::make_shared<std::deque<std::string>>();

  [[nodiscard]] std::string_view keep(std::string value) const {
    return kept->emplace_back(std::move(value));
  }
};

/// A bad line becomes an entry with a fault. Throws `InputError` for too many.
Pack read_pack(Text text);

/// Whether the text has a title and then entries with scores.
bool looks_like_pack(const Text& head);

struct Rescoring {
  const PackEntry* entry;
  Thresholds thresholds;
};

/// The pack's bytes with other scores, and every other byte as it was. A table also gets the new
/// entries.
std::string rescored(const Pack& pack, std::vector<Rescoring> changes,
                     std::span<const std::string> new_entries = {});

/// A new line for a pack.
std::string entry_text(std::string_view display_name, std::string_view name,
                       const Thresholds& thresholds, char separator = ' ');

}  // namespace parproof::workflow
