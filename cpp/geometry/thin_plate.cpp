#include "geometry/thin_plate.hpp"

#include <Eigen/LU>
#include <algorithm>

#include "geometry/points.hpp"
#include "simd/dispatch.hpp"
#include "support/require.hpp"

namespace fernface::geometry {
namespace {

// Two source points are "torn" if they lie within kClose RMS radii of each other while their targets are
// kTearRatio times as far apart, as when closed lips are warped onto open ones.
constexpr double kClose = 0.02, kTearRatio = 8;

double radial(double square) { return square > 0 ? square * std::log(square) : 0; }

double rms_radius(const Points& points) {
  return (points.rowwise() - points.colwise().mean().eval()).norm() / std::sqrt(points.rows());
}

// The smoothing for a close pair. At distance d, the spline moves a pair the share k / (k + smoothing) of the
// way to its targets, with k about 5 d^2. This lets a fully torn pair part to about twice its distance.
double smoothing_for_tear(double distance, double target_distance) {
  const double torn = std::clamp(target_distance / (kTearRatio * distance + 1e-300) - 1, 0.0, 1.0);
  const double close = std::min(2 - 2 * distance / kClose, 1.0);
  return torn * close * 2.5 * std::max(distance, 0.1 * kClose) * std::min(target_distance, 1.0);
}

}  // namespace

struct ThinPlateSpline::System {
  Points source;
  Eigen::RowVector2d centre;
  Eigen::PartialPivLU<Eigen::MatrixXd> factors;
};

ThinPlateSpline::ThinPlateSpline(const double* source, const double* target, std::ptrdiff_t count,
                                 std::optional<double> given) {
  const double smoothing = given.value_or(0);
  require(count <= kMaxPoints, "source: expected at most ", kMaxPoints, " points, got ", count);
  require(smoothing >= 0 && smoothing <= 1e12, "smoothing: expected 0 to 1e12, got ", smoothing);
  require_area(source, count, "source");
  auto system = std::make_shared<System>();
  system->source = Points::Map(source, count, 2);
  system->centre = system->source.colwise().mean();
  const Points goal = Points::Map(target, count, 2);
  const double radius = rms_radius(system->source), goal_radius = std::max(rms_radius(goal), 1e-300);
  const Points scaled = (system->source.rowwise() - system->centre) / radius;
  unit_ = 1 / (radius * radius);

  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(count + 3, count + 3);
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    matrix(i, i) = smoothing;
    for (std::ptrdiff_t j = 0; j < i; ++j) {
      const double square = (scaled.row(i) - scaled.row(j)).squaredNorm();
      matrix(i, j) = matrix(j, i) = radial(square);
      if (square >= kClose * kClose) continue;
      double needed = square < 1e-10 ? 1e-9 : 0;  // keeps the system solvable
      if (!given) {
        needed += smoothing_for_tear(std::sqrt(square), (goal.row(i) - goal.row(j)).norm() / goal_radius);
      }
      for (const std::ptrdiff_t k : {i, j}) matrix(k, k) = std::max(matrix(k, k), needed);
    }
    matrix(i, count) = matrix(count, i) = 1;
    for (int axis = 0; axis < 2; ++axis) {
      matrix(i, count + 1 + axis) = matrix(count + 1 + axis, i) = scaled(i, axis);
    }
  }
  system->factors.compute(matrix);
  system_ = std::move(system);
  solve(target);
}

ThinPlateSpline ThinPlateSpline::with_target(const double* target) const {
  ThinPlateSpline spline = *this;
  spline.solve(target);
  return spline;
}

void ThinPlateSpline::solve(const double* target) {
  const Points& source = system_->source;
  const std::ptrdiff_t count = source.rows();
  Eigen::VectorXd solution[2];
  for (int axis = 0; axis < 2; ++axis) {
    Eigen::VectorXd values = Eigen::VectorXd::Zero(count + 3);
    values.head(count) = Points::Map(target, count, 2).col(axis);
    solution[axis] = system_->factors.solve(values);
    require(solution[axis].allFinite(), "target: no spline reaches these points");
  }
  const auto& [x, y] = solution;
  knots_.resize(count);
  for (std::ptrdiff_t i = 0; i < count; ++i) knots_[i] = {source(i, 0), source(i, 1), x[i], y[i]};
  const double scale = std::sqrt(unit_);
  affine_ = {x[count + 1] * scale, x[count + 2] * scale, 0, y[count + 1] * scale, y[count + 2] * scale, 0};
  const Point centre = affine_({system_->centre[0], system_->centre[1]});
  affine_.x0 = x[count] - centre.x;
  affine_.y0 = y[count] - centre.y;
  trend_ = fit_affine(source.data(), target, count);
}

void ThinPlateSpline::apply(const double* points, std::ptrdiff_t count, double* out) const {
  constexpr int kRun = 8 * simd::kSplineBatch;
  for (; count > 0; count -= kRun) {
    const int length = static_cast<int>(std::min<std::ptrdiff_t>(count, kRun));
    double x[kRun] = {}, y[kRun] = {}, bend_x[kRun] = {}, bend_y[kRun] = {};
    for (int i = 0; i < length; ++i) {
      x[i] = *points++;
      y[i] = *points++;
    }
    const int padded = (length + simd::kSplineBatch - 1) / simd::kSplineBatch * simd::kSplineBatch;
    const simd::KnotSum<double> sum{knots_.data(), static_cast<int>(knots_.size()), unit_, 0, 0, x, y,
                                    padded};
    FERNFACE_KERNEL(Spline, add(sum, bend_x, bend_y));
    for (int i = 0; i < length; ++i) {
      const Point flat = affine_({x[i], y[i]});
      *out++ = flat.x + bend_x[i];
      *out++ = flat.y + bend_y[i];
    }
  }
}

double ThinPlateSpline::bending_energy() const {
  double total = 0;
  for (const simd::Knot& a : knots_) {
    for (const simd::Knot& b : knots_) {
      const double square = (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
      total += (a.wx * b.wx + a.wy * b.wy) * radial(square * unit_);
    }
  }
  // The bilaplacian of U is 16 pi times a unit impulse.
  return std::max(16 * static_cast<double>(EIGEN_PI) * total * unit_, 0.0);
}

}  // namespace fernface::geometry
