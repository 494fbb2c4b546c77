// The Active Shape Model (Cootes et al. 1995). From coarse to fine, each point searches along a line for the
// grey-level profile that it was trained on. The point distribution model x = mean + P b then takes the shape
// that minimises
//
//   sum(w (found - x)^2) + sum(b^2 / variance)
//
// where each residual is measured along its line, and w is larger for a sharper match.
#pragma once

#include <Eigen/Core>

#include "asm/level.hpp"

namespace fernface::active_shape {

// The first rows of the basis shift, scale and turn the mean shape.
constexpr int kPoseModes = 4;

using Basis = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// A pyramid level with its profile models.
struct LevelSearch {
  Level level;
  std::vector<float> terms;    // [block][simd::kProfileTerms][simd::kLines]
  std::vector<float> weights;  // for each line
  int modes = 0;               // shape modes in use, besides those of pose
  int iterations = 0;
};

struct ModelData {
  Eigen::VectorXf mean;       // (x, y) pairs, of unit size about the origin
  Basis basis;                // orthonormal rows
  Eigen::VectorXf variances;  // for each row
  std::vector<LevelSearch> searches;
  float confidence_slope = 1, confidence_bias = 0;  // logit of a good fit, from the mean cost
};

// Immutable. The interface is that of landmark::Cascade.
class Model {
 public:
  explicit Model(ModelData data);

  int points() const { return static_cast<int>(data_.mean.size() / 2); }
  // These write the points and return the logit that they lie on a face. from_pose fits the coarse levels
  // from `starts` rolls, and continues from the one with the least cost.
  float from_pose(const image::View& image, const geometry::Similarity& pose, int starts,
                  float* points) const;
  float from_shape(const image::View& image, float* points) const;
  float follow(const image::View& image, float* points) const { return from_shape(image, points); }

 private:
  size_t coarse_levels() const { return data_.searches.size() / 2; }
  // Runs the fine levels, and returns the logit.
  float finish(const image::View& image, float* points) const;
  // These return the mean cost of the last level's lines.
  float descend(const image::View& image, size_t first, size_t end, float* points) const;
  float run(const LevelSearch& search, const image::View& image, float* points) const;

  ModelData data_;
  Basis by_coordinate_;  // the basis, transposed
};

}  // namespace fernface::active_shape
