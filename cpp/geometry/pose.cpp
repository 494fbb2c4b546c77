#include "geometry/pose.hpp"

#include <Eigen/Geometry>
#include <algorithm>

#include "simd/dispatch.hpp"
#include "support/require.hpp"

namespace fernface::geometry {
namespace {

using simd::kPoseModes;
using simd::kPoseRow;
using simd::kPoseUnknowns;

constexpr int kSteps = 3;
constexpr float kRightAngle = 1.5707963F;
enum Column { kYaw = kPoseModes, kPitch, kRoll, kScale, kShiftX, kShiftY, kResidual };

}  // namespace

PoseFitter::PoseFitter(const float* mean, const float* modes, const float* slide, const float* lift,
                       const float* noise, const float* spread)
    : modes_by_point_(size_t{kPosePoints} * 3 * kPoseRow), modes_by_mode_(size_t{kPoseModes} * 3 * kPadded) {
  Eigen::Matrix4d moments = Eigen::Matrix4d::Zero();
  const auto weighted = [&](int i) {
    return (Eigen::Vector4d(mean_[0][i], mean_[1][i], mean_[2][i], 1) * weights_[i]).eval();
  };
  for (int i = 0; i < kPosePoints; ++i) {
    require(noise[i] > 0, "noise: expected positive numbers");
    weights_[i] = 1 / noise[i];
    for (int axis = 0; axis < 3; ++axis) {
      mean_[axis][i] = *mean++;
      slide_[axis][i] = *slide++;
      lift_[axis][i] = *lift++;
      for (int k = 0; k < kPoseModes; ++k) {
        modes_by_point_[(3 * i + axis) * kPoseRow + k] = modes_by_mode_[(3 * k + axis) * kPadded + i] =
            *modes++;
      }
    }
    moments += weighted(i) * weighted(i).transpose();
  }
  require(moments.determinant() > 0, "mean: expected a shape with depth");
  const Eigen::Matrix4d inverse = moments.inverse();
  for (int i = 0; i < kPosePoints; ++i) {
    Eigen::Vector4d::Map(camera_solver_[i].data()) = inverse * weighted(i) * weights_[i];
  }
  for (int i = 0; i < 2; ++i) {
    require(spread[i] > 0, "spread: expected positive numbers");
    angle_precision_[i] = 1 / (spread[i] * spread[i]);
  }
}

Pose PoseFitter::fit(const double* landmarks, float* information) const {
  Pose pose = first_guess(landmarks);
  for (int step = 0; step < kSteps; ++step) refine(landmarks, pose, information);
  return pose;
}

// The affine camera of the mean shape, and the rotation nearest to it.
Pose PoseFitter::first_guess(const double* landmarks) const {
  Eigen::Vector4d across = Eigen::Vector4d::Zero(), down = across;
  for (const auto& solver : camera_solver_) {
    across += Eigen::Vector4d::Map(solver.data()) * *landmarks++;
    down += Eigen::Vector4d::Map(solver.data()) * *landmarks++;
  }
  const Eigen::Vector3d u = across.head<3>().normalized(), v = down.head<3>().normalized();
  const Eigen::Vector3d sum = (u + v).normalized(), difference = (u - v).normalized();
  const Eigen::Vector3d x = sum + difference, y = sum - difference, z = x.cross(y);
  Pose pose;
  pose.yaw = static_cast<float>(std::atan2(z[0], z.tail<2>().norm()));
  pose.pitch = static_cast<float>(std::atan2(-z[1], std::abs(z[2])));
  const double scale = (across.head<3>().norm() + down.head<3>().norm()) / 2;
  pose.to_image = Similarity::polar(scale, std::atan2(y[0], x[0]), {across[3], down[3]});
  return pose;
}

void PoseFitter::refine(const double* landmarks, Pose& pose, float* information) const {
  const float cos_yaw = std::cos(pose.yaw), sin_yaw = std::sin(pose.yaw);
  const float cos_pitch = std::cos(pose.pitch), sin_pitch = std::sin(pose.pitch);
  const float camera[] = {cos_yaw, sin_yaw * sin_pitch, -sin_yaw * cos_pitch, 0, cos_pitch, sin_pitch};
  alignas(64) Coordinates shape = mean_;
  alignas(64) float rows[2 * kPosePoints][kPoseRow], normal[kPoseRow][kPoseRow] = {};
  double seen[kPosePoints][2];
  pose.to_image.inverse().apply(landmarks, kPosePoints, seen[0]);
  FERNFACE_KERNEL(PoseStep,
                  deform(modes_by_mode_.data(), pose.coefficients.data(), 3 * kPadded, shape[0].data()));
  FERNFACE_KERNEL(PoseStep, project(modes_by_point_.data(), camera, weights_.data(), kPosePoints, rows[0]));

  for (std::ptrdiff_t i = 0; i < kPosePoints; ++i) {
    const float side = mean_[0][i] * sin_yaw > 0 ? std::copysign(1.F, sin_yaw) : 0;
    const float sx = side * slide_[0][i], sy = side * slide_[1][i], sz = side * slide_[2][i];
    const float lx = lift_[0][i], ly = lift_[1][i], lz = lift_[2][i];
    const float px = shape[0][i] + sin_yaw * sx + sin_pitch * lx;
    const float py = shape[1][i] + sin_yaw * sy + sin_pitch * ly;
    const float pz = shape[2][i] + sin_yaw * sz + sin_pitch * lz;
    const float y = cos_pitch * py + sin_pitch * pz, tilted_z = cos_pitch * pz - sin_pitch * py;
    const float x = cos_yaw * px - sin_yaw * tilted_z,
                z = sin_yaw * px + cos_yaw * (tilted_z + cos_pitch * (camera[4] * ly + camera[5] * lz));
    const float w = weights_[i];
    float *across = rows[2 * i], *down = rows[2 * i + 1];
    across[kYaw] = w * (cos_yaw * (camera[0] * sx + camera[1] * sy + camera[2] * sz) - z);
    down[kYaw] = w * cos_yaw * (camera[4] * sy + camera[5] * sz);
    across[kPitch] = w * (sin_yaw * y + cos_pitch * (camera[0] * lx + camera[1] * ly + camera[2] * lz));
    down[kPitch] = w * tilted_z;
    across[kRoll] = -w * y;
    down[kRoll] = across[kScale] = w * x;
    down[kScale] = w * y;
    across[kShiftX] = down[kShiftY] = w;
    across[kResidual] = w * (static_cast<float>(seen[i][0]) - x);
    down[kResidual] = w * (static_cast<float>(seen[i][1]) - y);
  }
  const auto add_prior = [&](int column, float precision, float value) {
    normal[column][column] = precision;
    normal[column][kResidual] = -precision * value;
  };
  for (int k = 0; k < kPoseModes; ++k) add_prior(k, 1, pose.coefficients[k]);
  add_prior(kYaw, angle_precision_[0], pose.yaw);
  add_prior(kPitch, angle_precision_[1], pose.pitch);
  FERNFACE_KERNEL(PoseStep, add_gram(rows[0], 2 * kPosePoints, normal[0]));
  if (information != nullptr) {
    for (const auto& row : normal) information = std::copy(std::begin(row), std::end(row), information);
  }
  FERNFACE_KERNEL(PoseStep, eliminate(normal[0]));

  const auto step = [&](int column) { return normal[column][kPoseUnknowns]; };
  for (int k = 0; k < kPoseModes; ++k) pose.coefficients[k] += step(k);
  pose.yaw = std::clamp(pose.yaw + step(kYaw), -kRightAngle, kRightAngle);
  pose.pitch = std::clamp(pose.pitch + step(kPitch), -kRightAngle, kRightAngle);
  pose.to_image = pose.to_image * Similarity{1 + step(kScale), step(kRoll), step(kShiftX), step(kShiftY)};
}

}  // namespace fernface::geometry
