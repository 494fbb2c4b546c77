#include "geometry/affine.hpp"

#include "geometry/points.hpp"
#include "support/require.hpp"

namespace fernface::geometry {
namespace {

constexpr double kMaxCoordinate = 1e12;

Points centred(const double* points, std::ptrdiff_t count) {
  const auto given = Points::Map(points, count, 2);
  return given.rowwise() - given.colwise().mean().eval();
}

// The cross-covariance b' a of two centred sets of points, as a linear map.
Affine moments(const Points& a, const Points& b) {
  return {b.col(0).dot(a.col(0)), b.col(0).dot(a.col(1)), 0,
          b.col(1).dot(a.col(0)), b.col(1).dot(a.col(1)), 0};
}

bool is_singular(const Affine& m) {
  const double area = m.xx * m.yy - m.xy * m.yx;
  return !(std::abs(area) > 1e-12 * (m.xx * m.xx + m.xy * m.xy + m.yx * m.yx + m.yy * m.yy) &&
           std::isfinite(1 / area));
}

}  // namespace

Affine Affine::inverse() const {
  require(!is_singular(*this), "matrix: expected an invertible map, got one that flattens the image");
  const double area = xx * yy - xy * yx;
  return {yy / area,  -xy / area, (xy * y0 - yy * x0) / area,
          -yx / area, xx / area,  (yx * x0 - xx * y0) / area};
}

void require_area(const double* points, std::ptrdiff_t count, const char* name) {
  require(count >= 3, name, ": expected at least 3 points, got ", count);
  require((Points::Map(points, count, 2).array().abs() <= kMaxCoordinate).all(), name,
          ": expected coordinates within ", kMaxCoordinate, " of zero");
  const Points offsets = centred(points, count);
  const bool spread = offsets.norm() > 1e-12 * Points::Map(points, count, 2).norm();
  require(spread && !is_singular(moments(offsets, offsets)), name,
          ": expected points that span an area, but all lie on one line");
}

Affine fit_affine(const double* source, const double* target, std::ptrdiff_t count) {
  const Points from = centred(source, count), to = centred(target, count);
  const Affine m = moments(from, to), n = moments(from, from).inverse();
  Affine fit{m.xx * n.xx + m.xy * n.yx, m.xx * n.xy + m.xy * n.yy, 0,
             m.yx * n.xx + m.yy * n.yx, m.yx * n.xy + m.yy * n.yy, 0};
  const Point moved = fit({source[0] - from(0, 0), source[1] - from(0, 1)});
  fit.x0 = target[0] - to(0, 0) - moved.x;
  fit.y0 = target[1] - to(0, 1) - moved.y;
  return fit;
}

}  // namespace fernface::geometry
