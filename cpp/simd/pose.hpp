// The linear algebra of one Gauss-Newton step of the head-pose fit.
#pragma once

#include "simd/level.hpp"

namespace fernface::simd {

// A row of the least-squares problem holds the modes' derivatives, the pose's, and the residual.
constexpr int kPoseModes = 25, kPoseUnknowns = kPoseModes + 6, kPoseRow = kPoseUnknowns + 1;

template <Level>
struct PoseStep {
  // out[i] += sum over k of coefficients[k] * modes[k][i]; count is a multiple of 16.
  static void deform(const float* modes, const float* coefficients, int count, float* out);
  // Two rows a point: weights[point] times the 2 x 3 `camera` times the point's (3, kPoseRow) modes.
  static void project(const float* modes, const float* camera, const float* weights, int points, float* rows);
  // normal += rows' rows
  static void add_gram(const float* rows, int count, float* normal);
  // Solves the positive definite system in place; the last column becomes the solution.
  static void eliminate(float* normal);
};

}  // namespace fernface::simd
