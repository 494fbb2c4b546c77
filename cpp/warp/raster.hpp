// Triangles as runs of pixels.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/similarity.hpp"

namespace fernface::warp {

// A value that varies linearly over the canvas.
struct Plane {
  double origin, along_x, along_y;

  double operator()(double x, double y) const { return origin + along_x * x + along_y * y; }
};

// A triangle with finite corners, in either winding.
class Facet {
 public:
  Facet(geometry::Point a, geometry::Point b, geometry::Point c)
      : corners_{a, b, c}, doubled_area_((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) {}

  double signed_area() const { return doubled_area_ / 2; }
  bool empty() const { return !(std::abs(doubled_area_) > 1e-9); }

  // The plane with these values at the corners. The triangle must not be empty.
  Plane plane(double at_a, double at_b, double at_c) const {
    const auto& [a, b, c] = corners_;
    const double to_b = (at_b - at_a) / doubled_area_, to_c = (at_c - at_a) / doubled_area_;
    const double along_x = to_b * (c.y - a.y) - to_c * (b.y - a.y);
    const double along_y = to_c * (b.x - a.x) - to_b * (c.x - a.x);
    return {at_a - along_x * a.x - along_y * a.y, along_x, along_y};
  }

  // Calls body(y, x, count) for the pixels of rows [top, bottom) and columns [0, width) whose centres
  // lie in the triangle. Those on an edge count, so neighbours leave no gap.
  template <class Body>
  void for_each_run(int top, int bottom, int width, const Body& body) const {
    auto [a, b, c] = corners_;
    if (b.y < a.y) std::swap(a, b);
    if (c.y < b.y) std::swap(b, c);
    if (b.y < a.y) std::swap(a, b);
    const int last = floor_within(c.y + kSlack, top - 1, bottom - 1);
    int y = floor_within(a.y - kSlack, top - 1, bottom - 1) + 1;
    if (y > last) return;
    const Edge whole(a, c), upper(a, b), lower(b, c);
    for (; y <= last; ++y) {
      const double one = whole.x_at(y);
      const double other = std::abs(y - b.y) <= kSlack ? b.x : (y < b.y ? upper : lower).x_at(y);
      const int first = floor_within(std::min(one, other) - kSlack, -1, width - 1) + 1;
      const int end = floor_within(std::max(one, other) + kSlack, -1, width - 1) + 1;
      if (first < end) body(y, first, end - first);
    }
  }

 private:
  static constexpr double kSlack = 1e-6;

  struct Edge {
    Edge(geometry::Point from, geometry::Point to)
        : from(from), height(to.y - from.y), slope(height > 1e-12 ? (to.x - from.x) / height : 0) {}
    double x_at(double y) const { return from.x + slope * std::clamp(y - from.y, 0.0, height); }

    geometry::Point from;
    double height, slope;
  };

  // `low` is at least -1.
  static int floor_within(double value, int low, int high) {
    return static_cast<int>(std::min<double>(value > low ? value : low, high) + 1) - 1;
  }

  std::array<geometry::Point, 3> corners_;
  double doubled_area_;
};

}  // namespace fernface::warp
