// The thin-plate spline (Bookstein 1989): f(p) = A p + sum of w_i U(|p - p_i|), with U(r) = r^2 log r^2.
// The weights solve (K + smoothing I) w + P a = target and P'w = 0, where K_ij = U(|p_i - p_j|) and
// the source is centred and scaled to unit RMS radius.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "geometry/affine.hpp"
#include "simd/spline.hpp"

namespace fernface::geometry {

class ThinPlateSpline {
 public:
  static constexpr int kMaxPoints = 4096;

  // `count` (x, y) pairs each. Source points that nearly coincide but have distant targets, as closed lips
  // do, would distort everything round them. Unless `smoothing` is given, those points alone are smoothed.
  ThinPlateSpline(const double* source, const double* target, std::ptrdiff_t count,
                  std::optional<double> smoothing);

  // The spline with the same source and smoothing, at a fraction of the cost.
  ThinPlateSpline with_target(const double* target) const;

  void apply(const double* points, std::ptrdiff_t count, double* out) const;
  // The integral of fxx^2 + 2 fxy^2 + fyy^2 over the plane, for both coordinates.
  double bending_energy() const;

  const std::vector<simd::Knot>& knots() const { return knots_; }
  double unit() const { return unit_; }
  const Affine& affine() const { return affine_; }
  // The affine map that fits the points best.
  const Affine& trend() const { return trend_; }

 private:
  struct System;
  void solve(const double* target);

  std::shared_ptr<const System> system_;
  std::vector<simd::Knot> knots_;
  double unit_ = 1;  // 1 / radius^2
  Affine affine_, trend_;
};

}  // namespace fernface::geometry
