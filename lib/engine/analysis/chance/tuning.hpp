#pragma once

#include <functional>
#include <optional>

#include "parproof/odds.hpp"

namespace parproof::detail {

/// For a smooth rate on settings from 0 to 1 that need not be monotone. It scans upward, and climbs
/// each peak of the scan, since the target may be reached only between two of its points.
Tuning tune(const std::function<double(double)>& rate_at, double target);

}  // namespace parproof::detail
