#include "asm/model.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <iterator>
#include <utility>

#include "simd/dispatch.hpp"
#include "support/require.hpp"

namespace fernface::active_shape {
namespace {

using Eigen::VectorXf;
using simd::kLines;

constexpr float kModeLimit = 3;         // standard deviations
constexpr float kVarianceFloor = 0.5F;  // of a match, in square pixels
constexpr float kConverged = 0.1F;      // RMS pixels moved
// Radians. A search along short lines cannot turn a face far, so it starts at several rolls.
constexpr double kStartRolls[] = {0, 0.35, -0.35, 0.7, -0.7};

bool bounded(const float* values, size_t count, float low, float high) {
  return std::all_of(values, values + count, [&](float value) { return value >= low && value <= high; });
}

}  // namespace

Model::Model(ModelData data) : data_(std::move(data)), by_coordinate_(data_.basis.transpose()) {
  const auto& [mean, basis, variances, searches, slope, bias] = data_;
  require(points() >= 2 && points() <= 4096 && bounded(mean.data(), mean.size(), -8, 8),
          "the mean shape must have 2 to 4096 points, and be of about unit size");
  require(std::isfinite(geometry::fit_similarity(mean.data(), mean.data(), points()).a),
          "the mean shape has no extent");
  require(basis.cols() == mean.size() && basis.rows() == variances.size() && basis.rows() <= mean.size(),
          "the modes, their variances and the mean shape must agree in size");
  require(
      bounded(basis.data(), basis.size(), -1, 1) && bounded(variances.data(), variances.size(), 1e-12F, 1e6F),
      "the modes must be of unit length, with positive variances");
  require(!searches.empty() && std::isfinite(slope) && std::isfinite(bias),
          "it needs a level and a confidence model");
  for (const LevelSearch& search : searches) {
    const size_t lines = search.level.lines().size();
    require(search.terms.size() == lines * simd::kProfileTerms && search.weights.size() == lines &&
                bounded(search.terms.data(), search.terms.size(), -1e9F, 1e9F) &&
                bounded(search.weights.data(), lines, 0, 1e3F),
            "each line must have a profile model and a weight");
    require(search.modes >= 0 && search.modes <= basis.rows() - kPoseModes,
            "a level uses modes that are missing");
    require(search.iterations >= 1 && search.iterations <= 100, "a level must have 1 to 100 iterations");
  }
}

float Model::run(const LevelSearch& search, const image::View& image, float* points) const {
  const Level& level = search.level;
  const int modes = kPoseModes + search.modes, lines = level.blocks() * kLines;
  const auto basis = data_.basis.topRows(modes);
  const geometry::Similarity pose = geometry::fit_similarity(data_.mean.data(), points, this->points());
  const image::Plane plane = level.cut(image, pose);

  VectorXf shape(data_.mean.size());
  pose.inverse().apply(points, this->points(), shape.data());
  VectorXf coefficients = basis * (shape - data_.mean);
  shape = data_.mean + basis.transpose() * coefficients;
  const VectorXf precision = data_.variances.head(modes).cwiseInverse();
  const VectorXf limits = kModeLimit * data_.variances.head(modes).cwiseSqrt();

  // A column per line: how each mode moves the point along it. Both are scaled by the line's weight.
  Eigen::MatrixXf jacobian(modes, lines), normal(modes, modes);
  VectorXf residuals(lines);
  float cost = 0;
  for (int iteration = 0; iteration < search.iterations; ++iteration) {
    cost = 0;
    for (int block = 0; block < level.blocks(); ++block) {
      simd::Lines placed;
      simd::LineProfiles profiles;
      simd::LineMatches found;
      level.sample(plane, shape.data(), block, placed, profiles);
      const float* terms = search.terms.data() + static_cast<size_t>(block) * simd::kProfileTerms * kLines;
      FERNFACE_KERNEL(Profiles, match(profiles, terms, found));
      for (int lane = 0; lane < kLines; ++lane) {
        const int line = block * kLines + lane;
        const Eigen::Index x = Eigen::Index{2} * level.lines()[line].point;
        const float weight = std::sqrt(search.weights[line] / (found.variance[lane] + kVarianceFloor));
        jacobian.col(line) = weight * level.face() * placed.dx[lane] * by_coordinate_.row(x).head(modes) +
                             weight * level.face() * placed.dy[lane] * by_coordinate_.row(x + 1).head(modes);
        residuals[line] = weight * found.offset[lane];
        cost += found.cost[lane];
      }
    }
    normal = precision.asDiagonal();
    normal.selfadjointView<Eigen::Lower>().rankUpdate(jacobian);
    const VectorXf step = normal.llt().solve(jacobian * residuals - precision.cwiseProduct(coefficients));
    if (!step.allFinite()) break;
    coefficients = (coefficients + step).cwiseMin(limits).cwiseMax(-limits);
    shape = data_.mean + basis.transpose() * coefficients;
    if (step.norm() * level.face() < kConverged * std::sqrt(static_cast<float>(this->points()))) break;
  }
  if (shape.allFinite()) pose.apply(shape.data(), this->points(), points);
  return cost / static_cast<float>(lines);
}

float Model::descend(const image::View& image, size_t first, size_t end, float* points) const {
  float cost = 0;
  for (size_t i = first; i < end; ++i) cost = run(data_.searches[i], image, points);
  return cost;
}

float Model::finish(const image::View& image, float* points) const {
  return data_.confidence_slope * descend(image, coarse_levels(), data_.searches.size(), points) +
         data_.confidence_bias;
}

float Model::from_pose(const image::View& image, const geometry::Similarity& pose, int starts,
                       float* points) const {
  require(starts >= 1 && starts <= static_cast<int>(std::size(kStartRolls)), "starts: expected 1 to ",
          std::size(kStartRolls), ", got ", starts);
  std::vector<float> shape(data_.mean.size());
  float least = 0;
  for (int start = 0; start < starts; ++start) {
    (pose * geometry::Similarity::polar(1, kStartRolls[start]))
        .apply(data_.mean.data(), this->points(), shape.data());
    if (const float cost = descend(image, 0, coarse_levels(), shape.data()); start == 0 || cost < least) {
      least = cost;
      std::copy(shape.begin(), shape.end(), points);
    }
  }
  return finish(image, points);
}

float Model::from_shape(const image::View& image, float* points) const {
  require(geometry::fit_similarity(data_.mean.data(), points, this->points()).scale() > 0,
          "landmarks: the points of a shape coincide");
  return finish(image, points);
}

}  // namespace fernface::active_shape
