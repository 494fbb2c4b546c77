// The motion model of the tracker: a constant-velocity (alpha-beta) filter on one face's landmarks. As in the
// 1-euro filter (Casiez et al. 2012), the gain adapts: it is near 1 for a change that stands out from the
// measured noise, and small otherwise. The rigid motion of the head and each point's own motion have separate
// gains.
#pragma once

#include <Eigen/Core>

#include "detect/fern_detector.hpp"

namespace fernface::track {

class Motion {
 public:
  // `face` is the detection that `points` were fitted to; its box then moves with them.
  Motion(const float* points, int count, const detect::Candidate& face);

  int count() const { return static_cast<int>(shape_.cols()); }
  // Where the points should be, `frames` after the last update.
  void predict(float frames, float* points) const;
  // Takes the measured points and replaces them with the filtered ones.
  void update(float frames, float* points);
  // Restarts from the measured points of a face found again, without smoothing.
  void jump(float frames, const float* points);

  // Takes the face's own frame, with a height of 1 and the origin at its centre, to the image.
  geometry::Similarity pose(const float* points) const;
  image::Box box(const float* points) const;

 private:
  Eigen::Matrix2Xf shape_, unit_shape_;
  float aspect_;
  Eigen::Vector2f velocity_ = Eigen::Vector2f::Zero();  // pixels a frame
  Eigen::Matrix2Xf last_measured_;
  float noise_;  // of a point from frame to frame, in face heights
  int updates_ = 0;
};

}  // namespace fernface::track
