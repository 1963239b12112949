#pragma once

#include <fmt/format.h>

#include "support/support.hpp"

namespace parproof::tests {

/// The parts of a source that the tests vary. The hero, walls, `a`, `b` and `c` share a layer, and
/// `t` and `u` lie below it.
struct Script {
  std::string rules{};
  std::string level = "pa.";
  std::string conditions{};
  std::string prelude{};
  std::string player = "hero";
  std::string legend{};

  /// With a prelude and a legend of one line at most, the first rule is on this line.
  static constexpr int rules_line = 35;

  [[nodiscard]] std::string text() const {
    std::string objects;
    for (const std::string_view name :
         {"background .", "hero p", "wall #", "a", "b", "c", "t", "u"})
      objects += fmt::format("{}\nred\n", name);
    std::string rows = level;
    std::ranges::replace(rows, '/', '\n');
    return fmt::format(
        "{}\nobjects\n{}legend\nplayer = {}\nab = a or b\nat = a or t\ncp = c or hero\nboth = a "
        "and t\n"
        "@ = a and t\n& = hero and t\n% = b and t\n{}\nsounds\ncollisionlayers\nbackground\nt, u\n"
        "hero, wall, a, b, c\nrules\n{}\nwinconditions\n{}\nlevels\n{}\n",
        prelude, objects, player, legend, rules, conditions, rows);
  }

  [[nodiscard]] std::unique_ptr<Position> start(const Settings& settings = {}) const {
    return level_of("puzzlescript", text(), settings).start();
  }
};

inline const std::string push_rule = "[ > player | ab ] -> [ > player | > ab ]\n";

}  // namespace parproof::tests
