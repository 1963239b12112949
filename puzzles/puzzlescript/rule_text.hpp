#pragma once

// A line of the section RULES, as it is written.

#include <compare>
#include <optional>
#include <vector>

#include "names.hpp"

namespace parproof::puzzlescript {

/// The first five are the movements, in their order.
enum class Prefix : std::uint8_t {
  up,
  down,
  left,
  right,
  action,
  // Sets of movements
  moving,
  orthogonal,
  horizontal,
  vertical,
  parallel,
  perpendicular,
  // Relative directions
  forward,
  back,
  anticlockwise,
  clockwise,
  // Others
  stationary,
  no,
  random,
  random_direction,
  none,
};

struct Term {
  Prefix prefix = Prefix::none;
  /// Its number in `Names`.
  int name = 0;

  auto operator<=>(const Term&) const = default;
};

/// A cell on the left of the arrow, with its counterpart on the right.
struct TermCell {
  std::vector<Term> left{};
  std::vector<Term> right{};
  bool is_ellipsis = false;

  auto operator<=>(const TermCell&) const = default;
};

using TermBrackets = std::vector<std::vector<TermCell>>;

struct RuleText {
  int line = 0;
  std::vector<Movement> directions{};
  TermBrackets brackets{};
  unsigned commands = 0;
  /// False if only commands follow the arrow.
  bool rewrites = false;
  bool joins_group = false;
  bool late = false;
  bool rigid = false;
  bool random = false;
};

/// Nothing for a rule that is dropped.
std::optional<RuleText> read_rule(const SourceLine& line, const Names& names,
                                  Diagnostics& diagnostics);

std::string_view word_for(Prefix prefix);

/// The movements that a prefix stands for, in the order of their variants. Empty unless it is a
/// set.
std::vector<Movement> movements_in(Prefix prefix, Movement rule_direction);

}  // namespace parproof::puzzlescript
