// What a stage has left to explain, as coefficients of the residuals' own principal components.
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

// First cuts each point's misses to `longest` times their mean, unless that is 0, so that hopeless fits
// and odd annotations do not take over the least squares.
Residuals compress(std::vector<float> residuals, int points, float longest, int threads);

}  // namespace fernface::landmark
