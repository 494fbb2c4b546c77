// The regression targets of a stage: the shape residuals, as coefficients of their own principal components.
#pragma once

#include <vector>

#include "simd/shapes.hpp"
#include "support/aligned.hpp"

namespace fernface::landmark {

struct Residuals {
  AlignedVector<float> coefficients;  // [samples][simd::kCoefficients], each of unit variance
  std::vector<float> basis;           // [simd::kCoefficients][2 * points]; spare rows are 0
};

// The mean point distance of each of the [samples][points][2] residuals.
std::vector<float> point_errors(const std::vector<float>& residuals, int points);

// Whitens the residuals by PCA. Unless `clip` is 0, each point's residuals are first clipped to `clip` times
// their mean length, so that failed fits and odd annotations do not dominate the least squares.
Residuals compress(std::vector<float> residuals, int points, float clip, int threads);

}  // namespace fernface::landmark
