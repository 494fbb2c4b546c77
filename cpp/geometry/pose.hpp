// Head pose by weak perspective: the most probable view of a deformable 3-D template.
//
//   landmark_i = shift + scale * [Rz(roll) Ry(yaw) Rx(pitch) P_i].xy + noise
//   P_i = mean_i + modes_i c + slide_i max(0, sin(yaw) sign(mean_i.x)) + lift_i sin(pitch),   c ~ N(0, I)
//
// The last two terms move the jaw points onto the silhouette, where people mark them. x runs
// right, y down and z away from the camera. Positive yaw turns the nose to the right, positive pitch
// lifts it, and positive roll is clockwise. A few Gauss-Newton steps from an affine camera find the fit.
#pragma once

#include <array>
#include <vector>

#include "geometry/similarity.hpp"
#include "simd/pose.hpp"

namespace fernface::geometry {

constexpr int kPosePoints = 68;

struct Pose {
  std::array<float, simd::kPoseModes> coefficients{};
  float yaw = 0, pitch = 0;  // radians
  Similarity to_image;       // roll, scale and shift
};

class PoseFitter {
 public:
  // Shapes: mean, slide and lift (68, 3), modes (68, 3, 25), noise (68,) as standard deviations, and
  // spread (2,), those of yaw and pitch among faces.
  PoseFitter(const float* mean, const float* modes, const float* slide, const float* lift, const float* noise,
             const float* spread);

  // 68 (x, y) pairs. The scale is not finite if no view fits them. `information`, if given, receives
  // the upper triangle of the inverse covariance of the coefficients, yaw, pitch, roll, log scale and
  // shift (in the template's units), as 32 x 32 values.
  Pose fit(const double* landmarks, float* information = nullptr) const;

 private:
  static constexpr int kPadded = 80;
  using Coordinates = std::array<std::array<float, kPadded>, 3>;

  Pose first_guess(const double* landmarks) const;
  void refine(const double* landmarks, Pose& pose, float* information) const;

  Coordinates mean_{}, slide_{}, lift_{};
  std::vector<float> modes_by_point_, modes_by_mode_;
  std::array<float, kPosePoints> weights_{};
  std::array<float, 2> angle_precision_{};
  std::array<std::array<double, 4>, kPosePoints> camera_solver_{};
};

}  // namespace fernface::geometry
