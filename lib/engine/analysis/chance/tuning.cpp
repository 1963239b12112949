#include "analysis/chance/tuning.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace parproof::detail {
namespace {

class Tuner {
 public:
  Tuner(const std::function<double(double)>& rate_at, double target)
      : rate_at_(rate_at), target_(target - noise) {}

  Tuning run() {
    static constexpr int steps = 32;
    const auto point = [](int step) { return std::clamp(step, 0, steps) / double{steps}; };
    double previous = -1;
    bool rising = true;
    for (int step = 0; step <= steps + 1 && !tuning_.setting; ++step) {
      const double rate = step <= steps ? measure(point(step)) : -1;
      if (rising && rate < previous) {
        const double peak = climb(point(step - 2), point(step));
        if (tuning_.best_rate >= target_) bisect(point(step - 2), peak);
      } else if (rate >= target_) {
        bisect(point(step - 1), point(step));
      }
      rising = rate > previous + noise;
      previous = rate;
    }
    return tuning_;
  }

 private:
  static constexpr double noise = 1e-12;

  double measure(double setting) {
    const double rate = rate_at_(setting);
    if (rate > tuning_.best_rate + noise || (rate >= target_ && tuning_.best_rate < target_)) {
      tuning_.best_rate = rate;
      tuning_.best_setting = setting;
    }
    return rate;
  }

  /// Golden-section search. Returns the best setting so far.
  double climb(double low, double high) {
    constexpr double share = std::numbers::phi - 1;
    double inner = low + (share * (high - low));
    double inner_rate = measure(inner);
    // The ends change places, so that `inner` is always nearer to `high`.
    while (std::abs(high - low) > 1e-5) {
      const double probe = high - (share * (high - low));
      if (const double rate = measure(probe); rate > inner_rate) {
        high = inner;
        inner = probe;
        inner_rate = rate;
      } else {
        low = high;
        high = probe;
      }
    }
    return tuning_.best_setting;
  }

  void bisect(double low, double high) {
    while (high - low > 1e-10) {
      const double middle = (low + high) / 2;
      (measure(middle) >= target_ ? high : low) = middle;
    }
    tuning_.setting = high;
  }

  const std::function<double(double)>& rate_at_;
  double target_;
  Tuning tuning_;
};

}  // namespace

Tuning tune(const std::function<double(double)>& rate_at, double target) {
  return Tuner(rate_at, target).run();
}

}  // namespace parproof::detail
