#include "geometry/procrustes.hpp"

#include "geometry/similarity.hpp"
#include "support/require.hpp"

namespace fernface::geometry {
namespace {

constexpr int kMaxRounds = 100;
constexpr double kConverged = 1e-10;

// Centres the shape and scales it to unit RMS radius; false if it has no extent.
bool standardise(Points& shape) {
  const double magnitude = shape.norm();
  shape.rowwise() -= shape.colwise().mean().eval();
  if (shape.norm() <= 1e-12 * magnitude) return false;
  shape *= std::sqrt(static_cast<double>(shape.rows())) / shape.norm();
  return true;
}

void align_to(const Points& target, Points& shape) {
  fit_similarity(shape.data(), target.data(), shape.rows()).apply(shape.data(), shape.rows(), shape.data());
}

}  // namespace

Procrustes procrustes(std::vector<Points> shapes) {
  require(!shapes.empty(), "shapes: expected at least one shape");
  Points average = Points::Zero(shapes[0].rows(), 2);
  for (size_t i = 0; i < shapes.size(); ++i) {
    require(shapes[i].rows() == average.rows(), "shapes: shape ", i, " has another number of points");
    require(standardise(shapes[i]), "shapes: all points of shape ", i, " coincide");
    average += shapes[i];
  }
  // Shapes at opposite angles cancel; the first one then sets the direction.
  if (average.norm() < 1e-6 || !standardise(average)) average = shapes[0];

  Procrustes result{average, shapes};
  for (int round = 0; round < kMaxRounds; ++round) {
    Points mean = Points::Zero(average.rows(), 2);
    for (size_t i = 0; i < shapes.size(); ++i) {
      result.aligned[i] = shapes[i];
      align_to(result.mean, result.aligned[i]);
      mean += result.aligned[i];
    }
    align_to(average, mean);
    standardise(mean);
    if ((mean - result.mean).norm() < kConverged) break;
    result.mean = mean;
  }
  return result;
}

}  // namespace fernface::geometry
