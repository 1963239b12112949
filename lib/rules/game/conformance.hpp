#pragma once

#include "game/adapter.hpp"

namespace parproof::rules {

struct Conformance {
  /// Those whose moves were checked.
  std::size_t states = 0;
  /// Whether play can reach no others.
  bool is_whole = false;
  bool met_solution = false;
  /// The first, in the author's terms; empty if there was none.
  std::string fault{};
};

/// Checks the rules on the states nearest to the start of a file's level, counted from 0.
Conformance check_rules(const OutsideAdapter& adapter, const Text& text, const Settings& settings,
                        std::size_t place, std::size_t most_states);

}  // namespace parproof::rules
