#include "packs/point_stars.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

namespace parproof::workflow {
namespace {

int pack_points(double points) { return static_cast<int>(std::clamp<double>(points, 0, INT_MAX)); }

}  // namespace

PointStars::PointStars(const Outcome& outcome, const StarRule& rule)
    : rule_(rule), status_(outcome.result.status) {
  if (outcome.result.score) perfect_ = pack_points(static_cast<double>(*outcome.result.score));
  if (status_ != Status::estimate) return;
  const Playtest playtest = outcome.playtest();
  if (playtest.games == 0) return;
  const auto percentile = [&](PlayerPolicy policy, int percent) {
    const auto odds = std::ranges::find(playtest.policies, policy, &PolicyOdds::policy);
    return pack_points(odds->percentile(percent).value);
  };
  percentiles_ = {percentile(PlayerPolicy::look_ahead, 90), percentile(PlayerPolicy::greedy, 50),
                  percentile(PlayerPolicy::random, 50)};
  perfect_ = percentiles_->front();
}

std::optional<Thresholds> PointStars::propose(const std::vector<int>& present) const {
  if (!perfect_) return std::nullopt;
  Thresholds proposed{*perfect_};
  if (status_ == Status::bounded && !present.empty())
    proposed[0] = std::max(proposed[0], present[0]);
  // Scores that rise, such as the placeholder 1 2 3, were never meant as points.
  const bool may_keep = !rule_.recompute && std::ranges::is_sorted(present, std::greater{});
  for (std::size_t index = 1; index < proposed.size(); ++index) {
    const int most = std::max(0, proposed[index - 1] - 1);
    const Margin margin = index == 1 ? rule_.three_star : rule_.two_star;
    const int wanted =
        percentiles_ ? (*percentiles_)[index]
                     : pack_points(std::ceil((proposed[0] / margin.ratio) - 1e-9) - margin.offset);
    // Room is left for the threshold below.
    const int least = std::min(most, static_cast<int>(proposed.size() - 1 - index));
    const bool keep =
        may_keep && index < present.size() && present[index] >= least && present[index] <= most;
    proposed[index] = keep ? present[index] : std::clamp(wanted, least, most);
  }
  return proposed;
}

}  // namespace parproof::workflow
