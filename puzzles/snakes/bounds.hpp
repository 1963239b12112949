#pragma once

#include <climits>
#include <vector>

#include "rules.hpp"

namespace parproof::snakes {

/// The fewest turns in which a token could finish if opponents pushed it just when that suits it.
/// Without pushing the bound is exact.
class LuckiestFinish {
 public:
  static constexpr int never = INT_MAX / 2;

  explicit LuckiestFinish(const Design& design);

  [[nodiscard]] int turns_left(const Tokens& tokens) const;
  /// The largest of those that are not `never`.
  [[nodiscard]] int longest() const { return longest_; }

 private:
  int players_;
  int longest_ = 0;
  /// For each player, by square and then by whose turn it is.
  std::vector<std::vector<int>> turns_;
};

}  // namespace parproof::snakes
