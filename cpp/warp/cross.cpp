#include "warp/cross.hpp"

#include <algorithm>
#include <complex>

#include "support/require.hpp"
#include "warp/affine.hpp"

namespace fernface::warp {
namespace {

using Complex = std::complex<double>;

constexpr double kDegree = 3.14159265358979323846 / 180;
// The mouth line is trusted while it is nearly parallel to the eye line: half their angle is within this.
constexpr double kGate = 10 * kDegree;
// An eye corner within this share of the eye line's length lies on it.
constexpr double kOnLine = 0.05;
// The depth of the nose tip over half the span of the eyes.
constexpr double kNoseDepth = 0.97;
constexpr double kYawStep = 3, kMaxYaw = 6;
// The crop is a detector's usual box, in spans of the eyes: its side, and its centre's drop below them. The
// nose tip and the mouth would move it with every nod and smile.
constexpr double kBoxSide = 1.8, kBoxDrop = 0.22;

// The direction of the total least-squares line, from the first corner towards the last.
Complex eye_direction(const std::array<Complex, 7>& p, Complex centre) {
  Complex squares = 0;
  for (int i = 0; i < 4; ++i) squares += (p[i] - centre) * (p[i] - centre);
  const Complex direction = std::polar(1.0, std::arg(squares) / 2);
  return ((p[3] - p[0]) / direction).real() < 0 ? -direction : direction;
}

}  // namespace

Cross fit_cross(const KeyPoints& points, int size) {
  std::array<Complex, 7> p;
  std::transform(points.begin(), points.end(), p.begin(),
                 [](auto point) { return Complex(point.x, point.y); });
  const Complex eyes = (p[0] + p[1] + p[2] + p[3]) / 4.0, nose = p[4], direction = eye_direction(p, eyes);
  const double span = ((p[3] - p[0]) / direction).real();
  require(span > 0 && std::isfinite(span), "the outer eye corners coincide");
  require(p[5] != p[6], "the mouth corners coincide");

  const double eye_angle = std::arg(direction);
  const double skew = std::remainder(std::arg((p[6] - p[5]) / direction), 180 * kDegree) / 2;
  const auto on_line = std::count_if(p.begin(), p.begin() + 4, [&](Complex corner) {
    return std::abs(((corner - eyes) / direction).imag()) <= kOnLine * span;
  });
  const double roll = eye_angle + (std::abs(skew) <= kGate ? skew / 2 : on_line >= 3 ? 0 : skew);

  const Complex level = std::polar(1.0, roll);
  const double left = ((nose - p[0]) / level).real(), right = ((p[3] - nose) / level).real();
  const double turn = std::atan2(left - right, kNoseDepth * std::abs(left + right)) / kDegree;
  const double yaw = std::clamp(std::round(turn / kYawStep) * kYawStep, -kMaxYaw, kMaxYaw);

  // The crease lies where the snapped yaw puts the nose line, so the stretch centres the eyes.
  const double middle = (size - 1) / 2.0, stretch = kNoseDepth * std::tan(yaw * kDegree);
  const Complex factor = level * (kBoxSide * span / size);
  const Complex shift =
      eyes + level * span * Complex(stretch / 2, kBoxDrop) - factor * Complex(middle, middle);
  return {eye_angle / kDegree,
          (eye_angle + skew) / kDegree,
          90 + skew / kDegree,
          roll / kDegree,
          yaw,
          stretch,
          {factor.real(), factor.imag(), shift.real(), shift.imag()}};
}

void cross_warp(const image::View& image, const Cross& cross, Border border, const Canvas& out) {
  const double middle = (out.width - 1) / 2.0;
  const auto stretched = [&](double extra) {
    auto map = geometry::Affine::from(cross.to_image);
    map.x0 -= extra * middle * map.xx;
    map.y0 -= extra * middle * map.yx;
    map.xx *= 1 + extra;
    map.yx *= 1 + extra;
    return map;
  };
  creased(image, stretched(cross.stretch), stretched(-cross.stretch), middle, border, out);
}

}  // namespace fernface::warp
