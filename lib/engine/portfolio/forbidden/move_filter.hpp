#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parproof/position.hpp"

namespace parproof::detail {

/// Whether a text is a pattern in which each `*` stands for any text.
bool matches_pattern(std::string_view pattern, std::string_view text);

/// Tells the moves that may be made by their text.
class MoveFilter {
 public:
  explicit MoveFilter(std::vector<std::string> patterns) : patterns_(std::move(patterns)) {}

  [[nodiscard]] bool forbids(std::string_view move) const;

  /// The move itself or, if that is forbidden, a twin that is not. Throws `UsageError` if the
  /// twins are a pattern that is not forbidden as a whole.
  [[nodiscard]] std::optional<std::string> allowed_form(const Position& position,
                                                        std::string move) const;

  /// Those of `position.moves()` that have such a form, in that form.
  [[nodiscard]] std::vector<std::string> allowed_moves(const Position& position) const;

 private:
  std::vector<std::string> patterns_;
};

}  // namespace parproof::detail
