#include "simd/pose.hpp"

#include "simd/target.hpp"

namespace fernface::simd {
namespace {

using Floats = Batch<float>;
using Index = std::ptrdiff_t;

constexpr Index kLanes = Floats::size;

Floats load(const float* from) { return Floats::load_unaligned(from); }

}  // namespace

template <Level kLevel>
void PoseStep<kLevel>::deform(const float* modes, const float* coefficients, int count, float* out) {
  for (Index i = 0; i < count; i += kLanes) {
    Floats total = load(out + i);
    for (Index k = 0; k < kPoseModes; ++k) total += load(modes + k * count + i) * coefficients[k];
    total.store_unaligned(out + i);
  }
}

template <Level kLevel>
void PoseStep<kLevel>::project(const float* modes, const float* camera, const float* weights, int points,
                               float* rows) {
  constexpr Index kRow = kPoseRow;
  for (Index point = 0; point < points; ++point, modes += 3 * kRow, rows += 2 * kRow) {
    for (Index i = 0; i < kRow; i += kLanes) {
      const Floats x = load(modes + i), y = load(modes + kRow + i), z = load(modes + 2 * kRow + i);
      ((x * camera[0] + y * camera[1] + z * camera[2]) * weights[point]).store_unaligned(rows + i);
      ((x * camera[3] + y * camera[4] + z * camera[5]) * weights[point]).store_unaligned(rows + kRow + i);
    }
  }
}

template <Level kLevel>
void PoseStep<kLevel>::add_gram(const float* rows, int count, float* normal) {
  constexpr Index kBlock = 8;
  for (Index top = 0; top < kPoseRow; top += kBlock) {
    // Only the upper triangle, which is all that eliminate reads.
    for (Index left = top / kLanes * kLanes; left < kPoseRow; left += kLanes) {
      Floats sums[kBlock];
      for (Index j = 0; j < kBlock; ++j) sums[j] = load(normal + (top + j) * kPoseRow + left);
      for (const float* row = rows; row < rows + Index{count} * kPoseRow; row += kPoseRow) {
        const Floats values = load(row + left);
        for (Index j = 0; j < kBlock; ++j) sums[j] = xsimd::fma(values, Floats(row[top + j]), sums[j]);
      }
      for (Index j = 0; j < kBlock; ++j) sums[j].store_unaligned(normal + (top + j) * kPoseRow + left);
    }
  }
}

template <Level kLevel>
void PoseStep<kLevel>::eliminate(float* normal) {
  constexpr Index kVectors = kPoseRow / kLanes;
  float inverse[kPoseUnknowns];
  for (Index pivot = 0; pivot < kPoseUnknowns; ++pivot) {
    const float* from = normal + pivot * kPoseRow;
    inverse[pivot] = 1 / from[pivot];
    Floats scaled[kVectors];
    for (Index v = 0; v < kVectors; ++v) scaled[v] = load(from + v * kLanes) * inverse[pivot];
    for (Index row = pivot + 1; row < kPoseUnknowns; ++row) {
      float* to = normal + row * kPoseRow;
      const Floats factor(from[row]);
      for (Index v = 0; v < kVectors; ++v) {
        xsimd::fnma(scaled[v], factor, load(to + v * kLanes)).store_unaligned(to + v * kLanes);
      }
    }
  }
  for (Index pivot = kPoseUnknowns - 1; pivot >= 0; --pivot) {
    const float value = normal[pivot * kPoseRow + kPoseUnknowns] *= inverse[pivot];
    for (Index row = 0; row < pivot; ++row) {
      normal[row * kPoseRow + kPoseUnknowns] -= normal[row * kPoseRow + pivot] * value;
    }
  }
}

template struct PoseStep<kTarget>;

}  // namespace fernface::simd
