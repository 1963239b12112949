#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace parproof::workflow {

/// What a column of a table holds. The scores come first, in the order of `Thresholds`.
enum class Role : std::uint8_t { perfect, three_star, two_star, level, name };

/// Tells a column's role by its heading, whatever its case, blanks and dashes.
class Headings {
 public:
  /// Reads `ROLE=HEADING`, which then goes before the usual ones. Throws `UsageError`.
  void map(std::string_view text);

  /// The places of the headings that could have a role, the likeliest first.
  [[nodiscard]] std::vector<std::size_t> find(Role role,
                                              std::span<const std::string> headings) const;

  [[nodiscard]] bool has_mappings() const { return !mappings_.empty(); }
  [[nodiscard]] bool has_mapped_one(std::span<const std::string> headings) const;

  /// Notes the headings of a pack, and throws `UsageError` for a mapped one that none has had.
  void meet(std::span<const std::string> headings);
  void check_all_were_met() const;

 private:
  struct Mapping {
    Role role;
    std::string heading;
    bool is_met = false;
  };

  std::vector<Mapping> mappings_;
};

}  // namespace parproof::workflow
