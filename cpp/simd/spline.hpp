// The loops that evaluate a thin-plate spline.
#pragma once

#include "simd/level.hpp"

namespace fernface::simd {

// Adds (wx, wy) q log q, where q is the squared distance from (x, y) times the spline's `unit`.
struct Knot {
  double x, y, wx, wy;
};

// Counts of points are multiples of this.
constexpr int kSplineBatch = 16;

// T is float or double.
template <class T>
struct KnotSum {
  const Knot* knots;
  int knot_count;
  double unit;
  double origin_x, origin_y;  // the points are relative to this, which keeps floats precise
  const T *x, *y;
  int count;
};

template <Level>
struct Spline {
  static void add(const KnotSum<float>& sum, float* out_x, float* out_y);
  static void add(const KnotSum<double>& sum, double* out_x, double* out_y);
  // Interpolates 4 x 4 `values` to side x side, given the (4, side) weights of the nodes along an axis.
  static void bicubic(const double* values, const float* weights, int side, float* out, int stride);
  static void bicubic(const double* values, const double* weights, int side, double* out, int stride);
};

}  // namespace fernface::simd
