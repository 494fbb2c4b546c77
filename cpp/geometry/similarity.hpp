// Rotation, uniform scale and translation, as the map z -> factor z + shift of z = x + iy.
#pragma once

#include <cmath>
#include <cstddef>

namespace fernface::geometry {

struct Point {
  double x = 0, y = 0;
};

struct Similarity {
  double a = 1, b = 0;  // scale x (cos, sin); with y down, a positive angle turns clockwise
  double tx = 0, ty = 0;

  static Similarity polar(double scale, double angle, Point shift = {}) {
    return {scale * std::cos(angle), scale * std::sin(angle), shift.x, shift.y};
  }
  Point operator()(Point p) const { return {a * p.x - b * p.y + tx, b * p.x + a * p.y + ty}; }
  double scale() const { return std::sqrt(a * a + b * b); }
  double angle() const { return std::atan2(b, a); }
  Similarity inverse() const {
    const double c = a / (a * a + b * b), d = -b / (a * a + b * b);
    return {c, d, -(c * tx - d * ty), -(d * tx + c * ty)};
  }
  // `first`, then this.
  Similarity operator*(const Similarity& first) const {
    const Point shift = (*this)({first.tx, first.ty});
    return {a * first.a - b * first.b, b * first.a + a * first.b, shift.x, shift.y};
  }
  // `count` (x, y) pairs; `from` and `to` may be the same.
  template <class T>
  void apply(const T* from, std::ptrdiff_t count, T* to) const {
    const T ca = static_cast<T>(a), cb = static_cast<T>(b), cx = static_cast<T>(tx), cy = static_cast<T>(ty);
    for (std::ptrdiff_t i = 0; i < 2 * count; i += 2) {
      const T x = from[i], y = from[i + 1];
      to[i] = ca * x - cb * y + cx;
      to[i + 1] = cb * x + ca * y + cy;
    }
  }
};

// The similarity that takes `count` (x, y) pairs of source closest to target, in least squares and without
// reflection (the planar case of Umeyama 1991). Not finite if the source points coincide. T is float or
// double.
template <class T>
Similarity fit_similarity(const T* source, const T* target, std::ptrdiff_t count);

}  // namespace fernface::geometry
