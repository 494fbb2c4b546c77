// The Active Shape Model (Cootes et al. 1995). From coarse to fine, each point looks along a line
// for the profile that it was trained on, and the point distribution model x = mean + P b takes
// the most probable shape: it minimises sum(w (found - x)^2) + sum(b^2 / variance), with each line's
// miss measured along the line and weighted by how sharp its match was.
#pragma once

#include <Eigen/Core>

#include "asm/level.hpp"

namespace fernface::active_shape {

// The first rows of the basis shift, scale and turn the mean shape.
constexpr int kPoseModes = 4;

using Basis = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

struct Search {
  Level level;
  std::vector<float> terms;    // [block][simd::kProfileTerms][simd::kLines]
  std::vector<float> weights;  // for each line
  int modes = 0;               // of shape, beside those of pose
  int iterations = 0;
};

struct ModelData {
  Eigen::VectorXf mean;       // (x, y) pairs, of unit size about the origin
  Basis basis;                // orthonormal rows
  Eigen::VectorXf variances;  // for each row
  std::vector<Search> searches;
  float judge_slope = 1, judge_bias = 0;  // log-odds of a good fit, from the mean cost
};

// Immutable. The interface is that of landmark::Cascade.
class Model {
 public:
  explicit Model(ModelData data);

  int points() const { return static_cast<int>(data_.mean.size() / 2); }
  // These write the points and return the log-odds that they lie on a face.
  // Of `starts` fits on the coarse levels, the one that matches best goes on.
  float from_pose(const image::View& image, const geometry::Similarity& pose, int starts,
                  float* points) const;
  float from_shape(const image::View& image, float* points) const;
  float follow(const image::View& image, float* points) const { return from_shape(image, points); }

 private:
  size_t coarse_levels() const { return data_.searches.size() / 2; }
  // Runs the fine levels, and returns the log-odds.
  float finish(const image::View& image, float* points) const;
  // These return the mean cost of the last level's lines.
  float descend(const image::View& image, size_t first, size_t end, float* points) const;
  float run(const Search& search, const image::View& image, float* points) const;

  ModelData data_;
  Basis by_coordinate_;  // the basis, transposed
};

}  // namespace fernface::active_shape
