#include "screenshot/patch.hpp"

#include <algorithm>
#include <cmath>

namespace parproof::kami {

Patch patch_at(const Image& image, const std::vector<Point>& points, double step) {
  Patch patch;
  std::vector<Rgb> colours(points.size());
  std::vector<double> values(points.size());
  for (std::size_t index = 0; index < points.size(); ++index) {
    const auto [x, y] = points[index];
    colours[index] = image.at(x, y);
    const double around = brightness(image.at(x - step, y)) + brightness(image.at(x + step, y)) +
                          brightness(image.at(x, y - step)) + brightness(image.at(x, y + step));
    values[index] = std::abs((around / 2) - (2 * brightness(colours[index])));
  }
  // A mean, since pixels are too coarse for a median; capped, so that an edge adds little.
  const double cap = 1 + (3 * quantile(values, 0.5));
  for (const double value : values)
    patch.grain += std::min(value, cap) / static_cast<double>(values.size());

  patch.colour = median_of(colours);
  for (std::size_t index = 0; index < points.size(); ++index) {
    values[index] = distance_between(colours[index], patch.colour);
  }
  patch.spread = quantile(values, 0.9);
  return patch;
}

std::vector<Point> lattice(Point corner, Point opposite, int count) {
  std::vector<Point> points;
  for (int row = 0; row < count; ++row) {
    for (int column = 0; column < count; ++column) {
      points.push_back({std::lerp(corner.x, opposite.x, (column + 0.5) / count),
                        std::lerp(corner.y, opposite.y, (row + 0.5) / count)});
    }
  }
  return points;
}

double brightness(const Rgb& colour) { return (colour[0] + colour[1] + colour[2]) / 3; }

double distance_between(const Rgb& left, const Rgb& right) {
  double squares = 0;
  for (std::size_t channel = 0; channel < left.size(); ++channel)
    squares += (left[channel] - right[channel]) * (left[channel] - right[channel]);
  return std::sqrt(squares);
}

double distance_apart_from_light(const Rgb& left, const Rgb& right, double light_weight) {
  const double light = brightness(left) - brightness(right);
  const double hue = distance_between(left, {right[0] + light, right[1] + light, right[2] + light});
  return std::sqrt((hue * hue) + (light_weight * light_weight * light * light));
}

double quantile(std::vector<double> values, double share) {
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

Rgb median_of(const std::vector<Rgb>& colours) {
  Rgb median{};
  std::vector<double> values(colours.size());
  for (std::size_t channel = 0; channel < median.size(); ++channel) {
    for (std::size_t index = 0; index < colours.size(); ++index)
      values[index] = colours[index][channel];
    median[channel] = quantile(values, 0.5);
  }
  return median;
}

}  // namespace parproof::kami
