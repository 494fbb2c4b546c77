// Orientation and in-circle tests with exact signs (Shewchuk 1997): floating point where its error
// bound decides, and sums of non-overlapping doubles where it does not.
//
// Coordinates must be multiples of 2^-260 and below 2^241, so that no product leaves double's range.
#pragma once

#include <cmath>

#include "geometry/similarity.hpp"

namespace fernface::geometry {

double exact_orientation(Point a, Point b, Point c);
double exact_in_circle(Point a, Point b, Point c, Point d);

// Has the sign of (b - a) x (c - a).
inline double orientation(Point a, Point b, Point c) {
  const double left = (a.x - c.x) * (b.y - c.y), right = (a.y - c.y) * (b.x - c.x);
  const double value = left - right;
  return std::abs(value) > 4e-16 * (std::abs(left) + std::abs(right)) ? value : exact_orientation(a, b, c);
}

// Positive if d lies inside the circle through a, b and c, whose orientation is positive.
inline double in_circle(Point a, Point b, Point c, Point d) {
  const double ax = a.x - d.x, ay = a.y - d.y, bx = b.x - d.x, by = b.y - d.y, cx = c.x - d.x, cy = c.y - d.y;
  const double aa = ax * ax + ay * ay, bb = bx * bx + by * by, cc = cx * cx + cy * cy;
  const double value = aa * (bx * cy - cx * by) + bb * (cx * ay - ax * cy) + cc * (ax * by - bx * ay);
  // |bx cy| + |cx by| <= (bb + cc) / 2, and likewise for the others.
  return std::abs(value) > 1.2e-15 * (aa * bb + bb * cc + cc * aa) ? value : exact_in_circle(a, b, c, d);
}

}  // namespace fernface::geometry
