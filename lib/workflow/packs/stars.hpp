#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "packs/pack.hpp"
#include "parproof/result.hpp"

namespace parproof::workflow {

/// How a threshold follows from the perfect score.
struct Margin {
  double ratio = 1;
  int offset = 0;

  /// Reads a ratio, `1.3`, or an offset, `+2`. Throws `UsageError`.
  static Margin parse(std::string_view text);

  /// Rounded up.
  [[nodiscard]] int applied_to(int perfect) const;
};

struct StarRule {
  Margin three_star{.ratio = 1.3};
  Margin two_star{.ratio = 1.9};
  /// Replace the designer's numbers even where they are in order.
  bool recompute = false;
};

/// `present` is a pack's scores for the level, from none to three. Nothing is proposed without a
/// solution. A perfect score is raised only to a proved optimum.
std::optional<Thresholds> propose(const Result<std::string>& result,
                                  const std::vector<int>& present, const StarRule& rule);

}  // namespace parproof::workflow
