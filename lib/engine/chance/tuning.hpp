#pragma once

#include <functional>
#include <optional>

namespace parproof::detail {

struct Tuning {
  /// The smallest setting that reaches the target, if one does.
  std::optional<double> setting{};
  /// The highest rate met, and where. It is the highest of all only if the target is out of reach.
  double best_rate = -1;
  double best_setting = 0;
};

/// For a smooth rate on settings from 0 to 1 that need not be monotone. It scans upward, and climbs
/// each peak of the scan, since the target may be reached only between two of its points.
Tuning tune(const std::function<double(double)>& rate_at, double target);

}  // namespace parproof::detail
