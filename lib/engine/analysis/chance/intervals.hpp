#pragma once

#include <cstdint>
#include <span>

#include "parproof/result.hpp"

// Estimates with 95% intervals. Each needs at least one sample.

namespace parproof::detail {

/// By the normal approximation.
Estimate mean_of(std::span<const std::int64_t> samples);

/// Wilson's interval, which holds near 0 and 1 too.
Estimate share_of(std::uint64_t hits, std::uint64_t trials);

/// By order statistics, so it assumes nothing about the distribution.
Estimate quantile_of(std::span<const std::int64_t> sorted, int percent);

}  // namespace parproof::detail
