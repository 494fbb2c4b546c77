// Points vote for the centres of eyes, nose and mouth, and agglomerative clustering gathers the votes.
#pragma once

#include <array>
#include <complex>
#include <vector>

#include "simd/area.hpp"

namespace fernface::detect {

using Position = std::complex<float>;  // x + iy, so that a similarity is a product and a sum

// A point that a classifier accepted.
struct Keypoint {
  Position place;
  float weight = 0;
};

// One vote or a cluster of them: weighted means, and the best keypoint of each class.
struct Part {
  int kind = 0;
  Position centre;
  float log_size = 0;  // of the face's eye distance in pixels
  float votes = 0;     // their total weight
  std::array<Keypoint, simd::kAreaLanes> points{};

  // The sum of the keypoints' weights. Further votes of one class mostly repeat the same evidence, so they
  // add nothing.
  float strength() const;
};

// Merges the nearest centroids of each kind while they are close in place and size. Gives the clusters
// that hold at least two classes.
std::vector<Part> cluster_votes(std::vector<Part> votes);

}  // namespace fernface::detect
