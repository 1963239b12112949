#include "analysis/chance/intervals.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace parproof::detail {
namespace {

/// 95% of a normal distribution lies within this many deviations of its mean.
constexpr double deviations = 1.959963984540054;

}  // namespace

Estimate mean_of(std::span<const std::int64_t> samples) {
  const auto count = static_cast<double>(samples.size());
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  double squares = 0;
  for (const std::int64_t sample : samples)
    squares += std::pow(static_cast<double>(sample) - mean, 2);
  const double margin = deviations * std::sqrt(squares / std::max(1.0, count - 1) / count);
  return {mean, mean - margin, mean + margin};
}

Estimate share_of(std::uint64_t hits, std::uint64_t trials) {
  const auto count = static_cast<double>(trials);
  const double share = static_cast<double>(hits) / count;
  const double weight = deviations * deviations / count;
  const double centre = (share + (weight / 2)) / (1 + weight);
  const double margin =
      std::sqrt((weight * share * (1 - share)) + (weight * weight / 4)) / (1 + weight);
  return {share, hits == 0 ? 0 : centre - margin, hits == trials ? 1 : centre + margin};
}

Estimate quantile_of(std::span<const std::int64_t> sorted, int percent) {
  const auto count = static_cast<double>(sorted.size());
  const auto at_rank = [&](double rank) {
    return static_cast<double>(sorted[static_cast<std::size_t>(std::clamp(rank, 1.0, count)) - 1]);
  };
  const double rank = count * percent / 100;
  const double margin = deviations * std::sqrt(rank * (100 - percent) / 100);
  return {at_rank(std::ceil(rank)), at_rank(std::floor(rank - margin)),
          at_rank(std::ceil(rank + margin) + 1)};
}

}  // namespace parproof::detail
