// Affine maps of the plane, and their least-squares fit.
#pragma once

#include <cmath>
#include <cstddef>

#include "geometry/similarity.hpp"

namespace fernface::geometry {

// (x, y) -> (xx x + xy y + x0, yx x + yy y + y0)
struct Affine {
  double xx = 1, xy = 0, x0 = 0, yx = 0, yy = 1, y0 = 0;

  static Affine from(const Similarity& s) { return {s.a, -s.b, s.tx, s.b, s.a, s.ty}; }
  Point operator()(Point p) const { return {xx * p.x + xy * p.y + x0, yx * p.x + yy * p.y + y0}; }
  // Refuses a map that flattens the plane.
  Affine inverse() const;
  // The furthest that a unit step moves the result along x and along y.
  Point step() const { return {std::hypot(xx, xy), std::hypot(yx, yy)}; }
};

// Refuses (x, y) pairs that are too few or too large, or lie on one line. Errors start with `name`.
void require_area(const double* points, std::ptrdiff_t count, const char* name);

// The affine map that takes `source`, which spans an area, closest to `target` in least squares.
Affine fit_affine(const double* source, const double* target, std::ptrdiff_t count);

}  // namespace fernface::geometry
