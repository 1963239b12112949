#pragma once

#include <vector>

#include "screenshot/image.hpp"

namespace parproof::kami {

struct Point {
  double x;
  double y;
};

/// How some points of a picture look together.
struct Patch {
  /// The median.
  Rgb colour{};
  /// How far from it nine in ten of the points stay. It is small for one sheet of paper.
  double spread = 0;
  /// The fine roughness that paper has and a plain background lacks.
  double grain = 0;

  /// Whether the points lie on one sheet of paper.
  [[nodiscard]] bool is_even() const { return spread < 32; }
};

/// `step` is the size of the grain in pixels.
Patch patch_at(const Image& image, const std::vector<Point>& points, double step = 1);

/// Points spread evenly over a rectangle, `count` each way.
std::vector<Point> lattice(Point corner, Point opposite, int count);

double brightness(const Rgb& colour);
double distance_between(const Rgb& left, const Rgb& right);

/// The games' light adds much the same to all three channels, so what a difference has in common
/// counts for less: `light_weight` a unit, where plain distance would give it 1.7.
double distance_apart_from_light(const Rgb& left, const Rgb& right, double light_weight);

/// The value with this share of the others below it. There must be some.
double quantile(std::vector<double> values, double share);
Rgb median_of(const std::vector<Rgb>& colours);

}  // namespace parproof::kami
