#pragma once

// The first pass over a file: comments, case and sections.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "diagnostics.hpp"

namespace parproof::puzzlescript {

constexpr std::string_view start_switch = "run_rules_on_level_start";

enum class Section : std::uint8_t {
  prelude,
  objects,
  legend,
  sounds,
  collision_layers,
  rules,
  win_conditions,
  levels,
};

/// Lines that hold only comments or decoration have none.
struct SourceLine {
  int number = 0;
  /// Trimmed, without comments and the words of a message, and past the prelude in lower case.
  /// Empty for a blank line.
  std::string text;
  /// As it is in the file.
  std::string_view raw{};
};

/// Refers to the bytes of its text.
class Source {
 public:
  Source(const Text& text, Diagnostics& diagnostics);

  [[nodiscard]] std::span<const SourceLine> lines(Section section) const {
    return sections_[static_cast<std::size_t>(section)];
  }

 private:
  std::array<std::vector<SourceLine>, 8> sections_;
};

std::string_view heading_of(Section section);

/// Whether the start of a file has a line that opens the section.
bool has_heading(const Text& head, Section section);

}  // namespace parproof::puzzlescript
