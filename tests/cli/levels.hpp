#pragma once

#include <string>

namespace parproof::tests {

/// One row of seven dice that must turn by some steps; the optimum is that number, up to 3.
inline std::string ring_level(int steps, int colour = 1) {
  std::string goal;
  for (int place = 0; place < 7; ++place) {
    goal += std::to_string(place == steps ? colour : 0) + (place < 6 ? "," : "\n");
  }
  return "1\n7\nBASIC|BASIC|NONE\n" + std::to_string(colour) + ",0,0,0,0,0,0\n" + goal;
}

inline const std::string impossible_level = "1\n3\nBASIC|BASIC|NONE\n0,1,2\n0,2,1\n";

/// Far beyond any test's limits, and with an enabler, so that no group theory applies.
inline const std::string hard_level =
    "5\n5\nBASIC|BASIC|ENABLER\n"
    "E,1,2,3,4,5,6,7,8,9,10,11,E,13,14,15,16,17,18,19,20,21,22,23,E\n"
    "17,E,9,22,5,14,20,2,E,11,7,23,1,19,8,3,16,21,E,6,13,4,18,10,15\n";

}  // namespace parproof::tests
